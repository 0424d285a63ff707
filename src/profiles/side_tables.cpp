#include "topicsmith/profiles/side_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/date_column.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/table_header.h"
#include "topicsmith/profiles/keys.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

struct KeyedTable {
  CsvLine header;
  std::size_t key = 0;
  std::vector<CsvLine> rows;  // as wide as the header
};

/// The first column stands in for a key of another name, unless it may just as well number the rows.
std::size_t guess_key(const KeyedTable& keyed, const std::string& key_column) {
  const std::vector<std::string>& names = keyed.header.cells;
  const std::size_t key = names[0].empty() ? 1 : 0;
  const std::optional<std::uint64_t> first = parse_count(keyed.rows[0].cells[key]);
  if (!first || *first > 1 || names.size() < key + 3) return key;
  for (std::size_t row = 0; row < keyed.rows.size(); ++row) {
    if (parse_count(keyed.rows[row].cells[key]) != *first + row) return key;
  }
  for (std::size_t other = key + 1; other < names.size(); ++other) {
    std::set<std::string_view> values;
    for (const CsvLine& row : keyed.rows) values.insert(row.cells[other]);
    if (values.size() < keyed.rows.size()) continue;
    throw InputError(keyed.header.place, fmt::format("either {} or {} may be the key. Name that column {}",
                                                     quote(names[key]), quote(names[other]), quote(key_column)));
  }
  return key;
}

KeyedTable read_keyed(const SideTable& table, const std::string& key_column, Reading& reading) {
  const Source file = table.in_memory ? *table.in_memory : file_source(table.path.value(), reading.context);
  Reading own = reading.aside();
  own.options.fields.text = {key_column};
  Tables tables(file, own, SheetNumbers::kExact);
  TableLines& reader = *tables.next();
  KeyedTable keyed;
  while (auto line = reader.next_filled()) keyed.rows.push_back(std::move(*line));
  for (const std::string& note : own.notes) reading.note(note.substr(0, note.find(". ‹sheet›")));  // not its option
  const std::size_t header =
      find_header(std::span(keyed.rows).first(std::min<std::size_t>(200, keyed.rows.size())), own.options);
  if (header + 1 >= keyed.rows.size()) throw InputError({file.name}, "it must have a header and some rows");
  keyed.header = keyed.rows[header];
  keyed.rows.erase(keyed.rows.begin(), keyed.rows.begin() + static_cast<std::ptrdiff_t>(header + 1));
  const std::vector<std::string>& names = keyed.header.cells;
  if (keyed.header.filled() < 2) throw InputError(keyed.header.place, "it must have two columns or more");
  for (CsvLine& row : keyed.rows) {
    const std::size_t filled = row.filled();
    row.cells.resize(names.size());
    if (row.filled() < filled && reader.delimiter())
      throw InputError(row.place,
                       "the row has more cells than the header. Put text that holds the delimiter in quotation marks");
  }
  const std::optional<std::size_t> named = find_column(names, key_column);
  keyed.key = named ? *named : guess_key(keyed, key_column);
  return keyed;
}

/// Rewrites a column of the likes of 1/13/2020, in which a cell alone may not tell its day from its month.
void settle_dates(std::span<std::string* const> cells, std::optional<DateOrder> given) {
  Reading unreported;  // a column that stays unclear is left as it is written
  DateColumn column(unreported);
  bool needs_order = false;
  for (const std::string* cell : cells) {
    const DateReadings date = column.add(*cell, {});
    if (!date.is_date()) return;
    needs_order = needs_order || date.day_first != date.month_first;
  }
  column.settle(given);
  if (!needs_order || !column.order()) return;
  auto cell = cells.begin();
  column.for_each([&](Date date) { **cell++ = iso_date(date); });
}

/// Rewrites a column of the likes of 5002,5 or 5,002.5, so that conditions can compare it. Bands such as 65+ stay.
void settle_numbers(std::span<std::string* const> cells, std::optional<char> given, const SourceLine& place) {
  const auto is_number = [](const std::string* cell) {
    const std::optional<Money> money = parse_money(*cell);
    return money && money->currency.empty() && is_digit(cell->back());
  };
  const auto has_comma = [](const std::string* cell) { return cell->find(',') != std::string::npos; };
  if (std::ranges::none_of(cells, has_comma) || !std::ranges::all_of(cells, is_number)) return;
  MoneyColumn column(given);
  std::vector<Money> numbers;
  for (const std::string* cell : cells) numbers.push_back(column.read(*cell, place));
  const std::optional<char> decimal = column.settle(std::nullopt);
  for (std::size_t i = 0; i < cells.size(); ++i)
    *cells[i] = fmt::format("{}", numbers[i].value / (numbers[i].doubtful == decimal ? 1000 : 1));
}

template <class Value>
void add_once(std::map<std::string, Value>& entries, const std::string& key, const Value& value,
              const SourceLine& place) {
  if (!key.empty() && entries.emplace(key, value).first->second != value) {
    throw InputError(place, quote(key) + " has an earlier row that says otherwise. Keep one of them");
  }
}

}  // namespace

ClientTable read_clients(const SideTable& table, const std::string& client_column, Reading& reading) {
  KeyedTable keyed = read_keyed(table, client_column, reading);
  ClientTable clients;
  for (const std::string& name : keyed.header.cells) clients.columns.push_back(field_key(name));
  clients.columns[keyed.key].clear();
  for (std::size_t column = 0; column < clients.columns.size(); ++column) {
    std::vector<std::string*> filled;
    for (CsvLine& row : keyed.rows) {
      row.cells[column] = std::string(plain_key(row.cells[column]));
      if (column != keyed.key && !row.cells[column].empty()) filled.push_back(&row.cells[column]);
    }
    settle_dates(filled, reading.options.date_order ? reading.options.date_order : reading.options.usual.date_order);
    settle_numbers(filled, reading.options.transactions.decimal, keyed.header.place);
  }
  for (const CsvLine& row : keyed.rows) add_once(clients.rows, row.cells[keyed.key], row.cells, row.place);
  return clients;
}

std::map<std::string, std::string> read_groups(const SideTable& table, const std::string& code_column,
                                               Reading& reading) {
  KeyedTable keyed = read_keyed(table, code_column, reading);
  const std::vector<std::string>& header = keyed.header.cells;
  std::optional<std::size_t> column = find_column(header, "group");
  if (!column) column = find_column(header, "группа");
  if (!column) column = keyed.key + 1 < header.size() ? keyed.key + 1 : keyed.key - 1;
  if (parse_count(header[keyed.key])) keyed.rows.push_back(keyed.header);  // there is no header
  std::map<std::string, std::string> groups;
  std::map<std::string, std::string> spellings;  // the first of each group's
  for (const CsvLine& row : keyed.rows) {
    const std::string_view written = plain_key(row.cells[*column]);
    const std::string& group = spellings.emplace(fold_case(written), written).first->second;
    if (!group.empty()) add_once(groups, std::string(plain_key(row.cells[keyed.key])), group, row.place);
  }
  if (groups.empty()) throw InputError(keyed.header.place, "the column " + quote(header[*column]) + " names no group");
  return groups;
}

}  // namespace topicsmith
