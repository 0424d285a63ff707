#include "topicsmith/formats/transactions/side_tables.h"

#include <algorithm>

#include "topicsmith/formats/tables/csv_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/transactions/purchases.h"

namespace topicsmith {
namespace {

struct Keyed {
  CsvLine header;
  std::size_t key = 0;
  std::vector<CsvLine> rows;  // as wide as the header
};

Keyed read_keyed(const SideTable& table, const std::string& key_column, Reading& reading) {
  const Source file = table.in_memory ? *table.in_memory : file_source(table.path.value(), reading.context);
  Reading own{{.encoding = reading.options.encoding, .fields = {.text = {key_column}}}, reading.context};
  CsvReader reader(file, own);
  Keyed keyed;
  while (auto line = reader.next()) {
    if (line->filled() > 0) keyed.rows.push_back(std::move(*line));
  }
  if (keyed.rows.size() < 2) throw InputError({file.name}, "it must have a header and some rows");
  const auto header = keyed.rows.begin() +
                      static_cast<std::ptrdiff_t>(find_header(
                          std::span(keyed.rows).first(std::min<std::size_t>(200, keyed.rows.size())), own.options));
  keyed.header = *header;
  keyed.rows.erase(keyed.rows.begin(), header + 1);
  const std::vector<std::string>& names = keyed.header.cells;
  if (keyed.header.filled() < 2) throw InputError(keyed.header.place, "it must have two columns or more");
  keyed.key = find_column(names, key_column, "", "").value_or(names[0].empty() ? 1 : 0);
  for (CsvLine& row : keyed.rows) {
    const std::size_t filled = row.filled();
    row.cells.resize(names.size());
    if (row.filled() < filled)
      throw InputError(row.place,
                       "the row has more cells than the header. Put text that holds the delimiter in quotation marks");
  }
  return keyed;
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
  Keyed keyed = read_keyed(table, client_column, reading);
  ClientTable clients;
  for (const std::string& name : keyed.header.cells) clients.columns.push_back(field_key(name));
  clients.columns[keyed.key].clear();
  for (CsvLine& row : keyed.rows) {
    for (std::string& cell : row.cells) cell = std::string(plain_key(cell));
    add_once(clients.rows, row.cells[keyed.key], row.cells, row.place);
  }
  return clients;
}

std::map<std::string, std::string> read_groups(const SideTable& table, const std::string& code_column,
                                               Reading& reading) {
  Keyed keyed = read_keyed(table, code_column, reading);
  const std::vector<std::string>& header = keyed.header.cells;
  std::optional<std::size_t> column = find_column(header, "group", "", "");
  if (!column) column = find_column(header, "группа", "", "");
  if (!column) column = keyed.key + 1 < header.size() ? keyed.key + 1 : keyed.key - 1;
  if (parse_count(header[keyed.key])) keyed.rows.push_back(keyed.header);  // there is no header
  std::map<std::string, std::string> groups;
  for (const CsvLine& row : keyed.rows) {
    if (!plain_key(row.cells[*column]).empty())
      add_once(groups, std::string(plain_key(row.cells[keyed.key])), row.cells[*column], row.place);
  }
  return groups;
}

}  // namespace topicsmith
