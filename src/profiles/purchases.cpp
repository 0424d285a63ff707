#include "topicsmith/profiles/purchases.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/date_column.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/table_lines.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/profiles/keys.h"

namespace topicsmith {
namespace {

constexpr std::uint32_t kNoKey = ~std::uint32_t{0};

/// Spreadsheets save a long number such as a card's as 1.23457E+15, and so make one key of many.
void check_not_rounded(std::string_view key, const SourceLine& place) {
  if (key.size() < 7 || key[key.size() - 3] != '+' || key[key.size() - 4] != 'E' || !parse_money(key)) return;
  throw InputError(place, quote(key) + " is an id or code that a spreadsheet has rounded. Export that column as text");
}

std::size_t require_column(std::span<const std::string> header, const std::string& name, std::string_view option,
                           const std::string& file) {
  if (const auto column = find_column(header, name)) return *column;
  if (std::ranges::count(header, field_key(name), field_key) > 1)
    throw InputError({file}, "two columns are named " + quote(name) + ". Rename one");
  throw UsageError(
      fmt::format("{} has no column {} that {} names. Its columns are {}", file, quote(name), option, join(header)));
}

/// Of several, such as the purchase's and the account's, the one whose name ends as the amounts' does.
std::optional<std::size_t> find_currency(std::span<const std::string> header, const std::string& amount) {
  const auto last_word = [](const std::string& name) { return name.substr(name.find_last_of(" _") + 1); };
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < header.size(); ++i) {
    const std::string name = field_key(header[i]);
    if (is_one_of(name, "currency валюта")) return i;
    if (!name.starts_with("currency") && !name.ends_with("currency") && !name.starts_with("валюта")) continue;
    if (name == amount || name.ends_with("rate") || name.find("amount") != std::string::npos) continue;
    if (last_word(name) == last_word(amount)) return i;
    found.push_back(i);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

class PurchaseReader {
 public:
  PurchaseReader(std::span<const std::string> attributes, Profiling& profiling, Reading& reading)
      : profiling_(profiling), reading_(reading), money_(reading.options.transactions.decimal), dates_(reading) {
    for (const std::string& name : attributes) found_.attributes.push_back({name});
  }

  void read(const Source& file) {
    Tables tables(file, reading_, SheetNumbers::kExact);
    if (reading_.options.sheet && !tables.has_sheets())
      throw UsageError("‹sheet› does not apply to " + file.name + ", which is no workbook");
    while (TableLines* lines = tables.next()) {
      is_delimited_ = lines->delimiter().has_value();
      read_header(*lines, file.name);
      lines->for_each([&](std::span<const std::string_view> cells, const SourceLine& place) { add(cells, place); });
    }
  }

  Purchases finish() {
    number_clients();
    profiling_.decimal = money_.settle(profiling_.decimal);
    for (const auto& [row, mark] : doubts_) {
      if (mark == profiling_.decimal) found_.rows[row].amount /= 1000;
    }
    settle_dates();
    for (const auto& [lack, rows] : lacking_) {
      reading_.note(fmt::format("left out {} without {}, first at {}", count_of(rows.first, "row"), lack,
                                rows.second.describe()));
    }
    std::erase_if(found_.attributes, [](const RepeatedAttribute& attribute) { return attribute.values.texts.empty(); });
    return std::move(found_);
  }

 private:
  struct Columns {
    std::size_t client = 0;
    std::size_t code = 0;
    std::optional<std::size_t> amount;
    std::optional<std::size_t> quantity;
    std::optional<std::size_t> date;
    std::optional<std::size_t> currency;
    std::vector<std::optional<std::size_t>> attributes;
  };

  /// Banks put the account's details above it.
  void read_header(TableLines& reader, const std::string& file) {
    const TransactionColumns& names = profiling_.columns;
    header_.clear();
    for (int above = 0; above < 50; ++above) {
      std::optional<CsvLine> line = reader.next();
      if (!line) break;
      const bool is_header = std::ranges::count(line->cells, field_key(*names.client), field_key) > 0 &&
                             std::ranges::count(line->cells, field_key(*names.code), field_key) > 0;
      if (is_header || line->cells.size() > header_.size()) header_ = std::move(line->cells);
      if (is_header) break;
    }
    const auto column = [&](const std::optional<std::string>& name, std::string_view option) {
      return name ? std::optional(require_column(header_, *name, option, file)) : std::nullopt;
    };
    columns_ = {column(names.client, "‹client›").value(),
                column(names.code, "‹code›").value(),
                column(names.amount, "‹amount›"),
                column(names.quantity, "‹quantity›"),
                column(names.date, "‹date›"),
                find_currency(header_, field_key(names.amount.value_or("")))};
    for (const RepeatedAttribute& attribute : found_.attributes)
      columns_.attributes.push_back(find_column(header_, attribute.name));
  }

  /// A spelling is looked at only once.
  std::uint32_t code_of(std::string_view cell, const SourceLine& place) {
    if (const auto known = code_spellings_.find(cell)) return *known;
    const std::string_view key = plain_key(cell);
    if (!key.empty()) check_token(key, place);
    check_not_rounded(key, place);
    const std::uint32_t number = key.empty() ? kNoKey : found_.codes.add(key);
    code_spellings_.add(cell, number);
    return number;
  }

  void lack(const char* what, const SourceLine& place) {
    auto& [count, first] = lacking_[what];
    if (count++ == 0) first = place;
  }

  void add(std::span<const std::string_view> cells, const SourceLine& place) {
    const auto cell = [&](std::optional<std::size_t> column) {
      return column && *column < cells.size() ? cells[*column] : std::string_view();
    };
    const auto is_empty = [](std::string_view text) { return text.empty(); };
    if (is_delimited_ && cells.size() > header_.size() &&
        !std::ranges::all_of(cells.subspan(header_.size()), is_empty)) {
      throw InputError(place, fmt::format("the row has {} cells and the header {}. Put an amount or a name that holds "
                                          "the delimiter in quotation marks",
                                          cells.size(), header_.size()));
    }
    if (cell(columns_.client) == header_[columns_.client] && cell(columns_.code) == header_[columns_.code])
      return;  // files were joined
    const std::uint32_t code = code_of(cell(columns_.code), place);
    if (code == kNoKey && (std::ranges::all_of(cells, is_empty) || says_total(cells[0]))) return;
    // A note under the table fills one cell, and names no client.
    const bool is_note = code == kNoKey && std::ranges::count_if(cells, std::not_fn(is_empty)) == 1 &&
                         split(cell(columns_.client)).size() > 1;
    const std::string_view client = is_note ? "" : plain_key(cell(columns_.client));
    if (client.empty()) {
      lack("a client", place);
      return;
    }
    if (client.size() > kMaxTokenBytes) check_token(client, place);
    check_not_rounded(client, place);
    const bool has_amount = !(columns_.amount && says_nothing(cell(columns_.amount))) &&
                            !(columns_.quantity && says_nothing(cell(columns_.quantity)));
    if (code == kNoKey || !has_amount) {
      lack(code == kNoKey ? "a code" : "an amount", place);
      found_.clients.add(client);
    } else {
      if (columns_.amount) money_.check_currency(cell(columns_.currency), place, true);
      const double amount = amount_of(cell(columns_.amount), cell(columns_.quantity), place);
      found_.rows.push_back({0, code, static_cast<float>(amount), columns_.date ? day(cell(columns_.date), place) : 0});
      const std::uint64_t hash = hash_bytes(client);
      found_.clients.numbers.prefetch(hash);
      unnumbered_.emplace_back(client, hash);
      if (unnumbered_.size() == 64) number_clients();
    }
    for (std::size_t a = 0; a < found_.attributes.size(); ++a) {
      const std::string_view value = plain_key(cell(columns_.attributes[a]));
      if (!value.empty())
        ++found_.attributes[a].rows[pair_of(found_.clients.add(client), found_.attributes[a].values.add(value))];
    }
  }

  /// Clients are looked up some at a time, so that their cache misses overlap.
  void number_clients() {
    auto row = found_.rows.end() - std::ssize(unnumbered_);
    for (const auto& [client, hash] : unnumbered_) {
      const std::optional<std::uint32_t> known = found_.clients.numbers.find(client, hash);
      (row++)->client = known ? *known : found_.clients.add(client);
    }
    unnumbered_.clear();
  }

  /// Of the row that is about to be added.
  double amount_of(std::string_view price_text, std::string_view quantity_text, const SourceLine& place) {
    const Money price = number(price_text, place);
    const double quantity = number(quantity_text, place).value;
    money_.check_currency(price.currency, place, false);
    if (price.value < 0 && quantity < 0) found_.returns.push_back(found_.rows.size());
    return price.value * quantity;
  }

  /// 1 for a column that is not there.
  Money number(std::string_view text, const SourceLine& place) {
    if (text.empty()) return {1};
    if (const auto typed = is_delimited_ ? std::nullopt : parse_number(text); typed && std::abs(*typed) <= 1e15)
      return {*typed};  // a sheet's own numbers have a point
    const Money money = money_.read(text, place);
    if (money.doubtful != 0) doubts_.emplace_back(found_.rows.size(), money.doubtful);
    return money;
  }

  /// Until all are read, a date is the number of its text, less the time of day.
  Date day(std::string_view text, const SourceLine& place) {
    std::string stamp;
    if (text.size() >= 16 && text[13] == ':' && (text[10] == ' ' || text[10] == 'T')) {
      text = text.substr(0, 10);
    } else if (text.size() > 10 || (text.size() > 8 && parse_number(text))) {
      const DateReadings date = parse_date(text);
      if (date.day_first != 0 && date.day_first == date.month_first) text = stamp = iso_date(date.day_first);
      if (stamp.empty() && text.find(':') != std::string_view::npos && parse_date(split(text).front()) == date)
        text = split(text).front();
    }
    const std::size_t known = days_.texts.size();
    const std::uint32_t number = days_.add(text);
    if (number == known) dates_.add(text, place);
    return static_cast<Date>(number);
  }

  void settle_dates() {
    if (days_.texts.empty()) return;
    std::optional<DateOrder> usual = reading_.options.usual.date_order;
    if (profiling_.day_first) usual = *profiling_.day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    dates_.settle(usual);
    if (const auto order = reading_.options.date_order ? reading_.options.date_order : dates_.order())
      profiling_.day_first = order == DateOrder::kDayFirst;
    if (reading_.options.transactions.saved) reading_.found.date_order = dates_.order();
    std::vector<Date> dates;
    dates_.for_each([&](Date date) { dates.push_back(date); });
    for (Purchase& row : found_.rows) row.date = dates[static_cast<std::size_t>(row.date)];
  }

  Profiling& profiling_;
  Reading& reading_;
  MoneyColumn money_;
  DateColumn dates_;
  Purchases found_;
  std::vector<std::string> header_;
  Columns columns_;
  bool is_delimited_ = true;
  std::vector<std::pair<std::string, std::uint64_t>> unnumbered_;  // the clients of the last rows, with their hashes
  StringTable code_spellings_;
  Names days_;
  std::deque<std::pair<std::size_t, char>> doubts_;  // rows whose amount depends on the decimal mark
  std::map<std::string, std::pair<std::uint64_t, SourceLine>> lacking_;
};

}  // namespace

Purchases read_purchases(std::span<const Source> files, std::span<const std::string> attributes, Profiling& profiling,
                         Reading& reading) {
  PurchaseReader reader(attributes, profiling, reading);
  for (const Source& file : files) reader.read(file);
  return reader.finish();
}

std::vector<bool> counted_codes(const Names& codes, const Profiling& profiling) {
  const KeyTable groups(profiling.groups);
  std::vector<bool> counts;
  for (const std::string& code : codes.texts) {
    counts.push_back(std::ranges::none_of(
        profiling.rules.excluded, [&](const std::string& name) { return names_code(name, code, groups.find(code)); }));
  }
  return counts;
}

void settle_sign(Purchases& purchases, bool may_be_refunds, Profiling& profiling, Reading& reading) {
  const TransactionOptions& options = reading.options.transactions;
  const std::vector<bool> counts = counted_codes(purchases.codes, profiling);
  const auto below =
      std::ranges::count_if(purchases.rows, [&](const Purchase& row) { return row.amount < 0 && counts[row.code]; });
  const auto above =
      std::ranges::count_if(purchases.rows, [&](const Purchase& row) { return row.amount > 0 && counts[row.code]; });
  const bool is_clear = 2 * std::min(below, above) <= std::max(below, above);
  if (options.negative) {
    profiling.negative = *options.negative;
  } else if (!options.saved && !is_clear) {
    throw UsageError(
        fmt::format("{} of the amounts are negative and {} positive, so either may be the spending. Add "
                    "‹spending=negative› or ‹spending=positive›",
                    below, above));
  } else if (!options.saved || (is_clear && below + above >= 20 && !may_be_refunds)) {  // a few rows may all be refunds
    profiling.negative = below > above;
    if (profiling.negative)
      reading.note("most amounts are negative, so those are the spending and the others are refunds");
  } else if (profiling.negative ? above > below : below > above) {
    reading.note_usual(fmt::format("most of these rows are refunds, since spending is {}",
                                   profiling.negative ? "negative" : "positive"),
                       "‹spending› names the other sign");
  }
  if (profiling.negative) {
    for (Purchase& row : purchases.rows) row.amount = -row.amount;
  }
  for (const std::size_t row : purchases.returns) purchases.rows[row].amount = -std::abs(purchases.rows[row].amount);
}

}  // namespace topicsmith
