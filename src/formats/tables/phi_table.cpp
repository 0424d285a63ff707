#include "topicsmith/formats/tables/phi_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/cell_lists.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {
namespace {

constexpr std::string_view kTokenNames = "token word term";
constexpr std::string_view kModalityNames = "modality class_id class";

class PhiRows {
 public:
  explicit PhiRows(CsvReader& reader) : reader_(reader) {}

  /// All are as wide as the first.
  std::optional<CsvLine> next() {
    if (ahead_.empty()) return read();
    CsvLine line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
  }

  /// Whether that many more rows are to come.
  bool has(std::size_t count) {
    while (ahead_.size() < count) {
      auto line = read();
      if (!line) return false;
      ahead_.push_back(std::move(*line));
    }
    return true;
  }

  std::optional<CsvLine> read() {
    auto line = reader_.next_filled();
    if (line && width_ == 0) width_ = line->cells.size();
    if (line && line->cells.size() != width_) {
      throw InputError(line->place,
                       fmt::format("the row has {} and the first {}", count_of(line->cells.size(), "cell"), width_));
    }
    return line;
  }

  [[nodiscard]] std::optional<double> number(std::string text) const {
    if (reader_.delimiter() != ',') std::ranges::replace(text, ',', '.');
    return parse_number(text);
  }

  void add_weight(const CsvLine& line, std::size_t cell, TokenId row, std::size_t topic, OutsideLevel& level) const {
    const auto weight = line.cells[cell].empty() ? 0 : number(line.cells[cell]);
    if (!weight || *weight < 0 || *weight > 1e30) {
      throw InputError(line.place,
                       quote(line.cells[cell]) + " is not a weight. Φ holds probabilities or counts, from 0");
    }
    if (*weight > 0) level.phi.cells.push_back({row, static_cast<std::uint32_t>(topic), static_cast<float>(*weight)});
  }

 private:
  CsvReader& reader_;
  std::size_t width_ = 0;
  std::deque<CsvLine> ahead_;
};

/// pandas writes BigARTM's tokens as ('modality', 'token').
TokenId add_cell_token(std::string modality, std::string token, const SourceLine& place, OutsideLevel& level) {
  if (const auto pair = parse_list_literal(token); pair && pair->size() == 2) {
    modality = pair->front();
    token = pair->back();
  }
  check_token(token, place);
  return level.phi.add(unescape_token(modality), unescape_token(token), place);
}

/// `columns` are those of the topic, the token and the weight.
void add_triple(const CsvLine& line, std::array<std::size_t, 3> columns, const PhiRows& rows, OutsideLevel& level) {
  const std::string& name = line.cells[columns[0]];
  const auto topic = static_cast<std::size_t>(std::ranges::find(level.topics, name) - level.topics.begin());
  if (topic == kMaxTopics) throw InputError(line.place, "the model has over 10,000 topics");
  if (topic == level.topics.size()) level.topics.push_back(name);
  rows.add_weight(line, columns[2], add_cell_token("", line.cells[columns[1]], line.place, level), topic, level);
}

std::optional<std::size_t> column_named(const CsvLine& header, std::string_view names) {
  const auto found =
      std::ranges::find_if(header.cells, [&](const std::string& cell) { return is_one_of(field_key(cell), names); });
  return found == header.cells.end() ? std::nullopt : std::optional<std::size_t>(found - header.cells.begin());
}

void read_topic_rows(const CsvLine& header, const CsvLine& first, PhiRows& rows, OutsideLevel& level) {
  // Without an index, the first column holds weights too.
  const std::size_t labels =
      header.cells[0].empty() || field_key(header.cells[0]) == "topic" || !rows.number(first.cells[0]) ? 1 : 0;
  std::vector<TokenId> tokens;
  for (const std::string& cell : std::span(header.cells).subspan(labels))
    tokens.push_back(add_cell_token("", cell, header.place, level));
  for (std::optional line = first; line; line = rows.next()) {
    for (std::size_t i = 0; i < tokens.size(); ++i)
      rows.add_weight(*line, labels + i, tokens[i], level.topics.size(), level);
    level.topics.push_back(labels > 0 ? line->cells[0] : std::to_string(level.topics.size()));
  }
}

void read_token_rows(const CsvLine& header, const CsvLine& first, PhiRows& rows, OutsideLevel& level) {
  std::optional<std::size_t> modality = column_named(header, kModalityNames);
  std::optional<std::size_t> token = column_named(header, kTokenNames);
  if (!token && header.cells[1].empty()) modality = 0;  // an unnamed index of two levels
  if (!token) token = modality == 0 ? 1 : 0;
  if (!header.cells[*token].empty() && header.cells.back().find('.') != std::string::npos &&
      rows.number(header.cells.back())) {
    throw InputError(header.place, "the first row must name the topics");
  }
  std::vector<std::size_t> columns;  // of the weights; an unnamed one is an index
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (i == token || i == modality || header.cells[i].empty()) continue;
    columns.push_back(i);
    level.topics.push_back(header.cells[i]);
  }
  for (std::optional line = first; line; line = rows.next()) {
    const std::size_t known = level.phi.tokens.size();
    const TokenId row = add_cell_token(modality ? line->cells[*modality] : "", line->cells[*token], line->place, level);
    if (row < known)
      throw InputError(line->place,
                       quote(line->cells[*token]) + " has an earlier row. The first column must hold tokens");
    for (std::size_t t = 0; t < level.topics.size(); ++t) rows.add_weight(*line, columns[t], row, t, level);
  }
}

}  // namespace

OutsideLevel read_phi_table(const Source& source, Reading& reading) {
  CsvReader reader(source, reading);
  PhiRows rows(reader);
  const std::optional<CsvLine> header = rows.next();
  const std::optional<CsvLine> first = rows.next();
  if (!first || first->cells.size() < 2)
    throw InputError({source.name}, "Φ needs a header, and rows of a token and its weights");
  const auto is_triple = [&](const CsvLine& line) {
    return line.cells.size() == 3 && parse_count(line.cells[0]) && rows.number(line.cells[2]);
  };
  const auto is_word = [](const std::string& cell) { return cell.find_first_of("0123456789") == std::string::npos; };
  const std::size_t width = header->cells.size();
  const auto topic = column_named(*header, "topic");
  const auto token = column_named(*header, kTokenNames);
  OutsideLevel level;
  if (is_triple(*header) && header->cells[0] == first->cells[0]) {
    add_triple(*header, {0, 1, 2}, rows, level);
    for (auto line = first; line; line = rows.next()) add_triple(*line, {0, 1, 2}, rows, level);
  } else if (topic && token && width <= 4) {
    for (auto line = first; line; line = rows.next()) add_triple(*line, {*topic, *token, width - 1}, rows, level);
  } else if (token != 0 && rows.number(first->cells[1]) && rows.number(first->cells.back()) &&
             2 * std::ranges::count_if(header->cells, is_word) > std::ssize(header->cells) + 1 &&
             !rows.has(width - (header->cells[0].empty() ? 2 : 1))) {
    read_topic_rows(*header, *first, rows, level);  // there are always more tokens than topics
  } else {
    read_token_rows(*header, *first, rows, level);
  }
  if (level.topics.size() > kMaxTopics) throw InputError({source.name}, "the model has over 10,000 topics");
  if (level.phi.cells.empty()) throw InputError({source.name}, "the model has no weights");
  return level;
}

bool is_phi_table(const FileStart& start, const TableStart& table) {
  if (table.has_column("text") || table.has_column("vw_text") || table.has_column("df")) return false;
  if (table.has_column("token") && (table.has_column("modality") || table.has_column("class_id"))) return true;
  return std::ranges::count(split(start.file.file_name(), "._-"), "phi") > 0 &&
         parse_number(table.rows.back().cells.back());
}

}  // namespace topicsmith
