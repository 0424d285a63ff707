#include "topicsmith/profiles/purchase_columns.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {
namespace {

using CellTest = bool (*)(const std::string&);

/// The column with the earliest of `words` in its name, among those whose filled cells nearly all pass the test.
std::optional<std::string> column_named(std::span<const Row> rows, std::string_view words, CellTest suits) {
  for (const std::string_view word : split(words)) {
    for (const Cell& cell : rows.front().cells) {
      const std::string key = field_key(cell.name);
      const auto starts_so = [&](std::string_view piece) { return piece.starts_with(word); };
      if (std::ranges::none_of(split(key, " _-."), starts_so)) continue;
      std::size_t filled = 0;
      std::size_t suiting = 0;
      for (const Row& row : rows) {
        const std::string value = row.value(cell.name);
        filled += value.empty() ? 0 : 1;
        suiting += !value.empty() && suits(value) ? 1 : 0;
      }
      if (filled > 0 && 10 * suiting >= 9 * filled) return cell.name;
    }
  }
  return std::nullopt;
}

/// A product's name has a few words, and a review or a message more.
bool holds_sentences(std::span<const Row> rows, const std::string& field) {
  std::size_t words = 0;
  for (const Row& row : rows) words += split(row.value(field)).size();
  return is_one_of(field_key(field), "text message review comment body текст") || words >= 7 * rows.size();
}

}  // namespace

TransactionColumns purchase_columns(const InputOptions& options) {
  TransactionColumns columns = options.transactions.saved ? options.transactions.saved->columns : TransactionColumns();
  TransactionColumns given = options.transactions.columns;
  given.date = options.fields.date;
  for (const auto column : {&TransactionColumns::client, &TransactionColumns::code, &TransactionColumns::amount,
                            &TransactionColumns::quantity, &TransactionColumns::date}) {
    if (given.*column) columns.*column = given.*column;
  }
  return columns;
}

void require_client_and_code(const TransactionColumns& columns) {
  if (!columns.client || !columns.code) throw UsageError("transactions need ‹client› and ‹code›, and usually ‹amount›");
}

std::optional<TransactionColumns> guess_purchase_columns(std::span<const Row> rows,
                                                         std::span<const std::string> prose) {
  const auto is_short = [](const std::string& value) { return value.size() <= 100; };
  const auto is_money = [](const std::string& value) { return parse_money(value).has_value(); };
  const auto is_date = [](const std::string& value) { return parse_date(value).is_date(); };
  TransactionColumns columns{
      .client =
          column_named(rows, "client customer household buyer member user account card клиент покупател", is_short),
      .code =
          column_named(rows, "mcc category категори description product item merchant товар sku code код", is_short),
      .amount = column_named(rows, "amount amt sum total sales spen value сумма", is_money),
      .date = column_named(rows, "date time invoicedate trans дата", is_date)};
  if (!columns.amount) {
    columns.amount = column_named(rows, "price unitprice cost цена", is_money);
    if (columns.amount) columns.quantity = column_named(rows, "quantity qty количество", is_money);
  }
  const bool has_prose = std::ranges::any_of(
      prose, [&](const std::string& field) { return !columns.amount || holds_sentences(rows, field); });
  if (has_prose || !columns.client || !columns.code || columns.client == columns.code) return std::nullopt;
  return columns;
}

}  // namespace topicsmith
