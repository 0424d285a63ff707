#include "topicsmith/formats/tables/phi_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/cell_lists.h"
#include "topicsmith/formats/tables/csv_reader.h"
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
    auto line = reader_.next();
    while (line && line->filled() == 0) line = reader_.next();
    if (line && width_ == 0) width_ = line->cells.size();
    if (line && line->cells.size() != width_) {
      throw InputError(line->place,
                       fmt::format("the row has {} and the first {}", count_of(line->cells.size(), "cell"), width_));
    }
    return line;
  }

  [[nodiscard]] std::optional<double> number(std::string text) const {
    if (reader_.dialect().delimiter != ',') std::ranges::replace(text, ',', '.');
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

void add_triple(const CsvLine& line, const PhiRows& rows, OutsideLevel& level) {
  const auto topic = parse_count(line.cells[0]);
  if (!topic || *topic >= kMaxTopics)
    throw InputError(line.place, "the line must start with a topic's number, under 10,000");
  while (level.topics.size() <= *topic) level.topics.push_back(std::to_string(level.topics.size()));
  rows.add_weight(line, 2, add_cell_token("", line.cells[1], line.place, level), *topic, level);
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
  const auto column = [&](std::string_view names) {
    const auto labels = std::span(header.cells).first(std::min<std::size_t>(3, header.cells.size()));
    const auto found =
        std::ranges::find_if(labels, [&](const std::string& cell) { return is_one_of(field_key(cell), names); });
    return found == labels.end() ? std::nullopt : std::optional<std::size_t>(found - labels.begin());
  };
  std::optional<std::size_t> modality = column(kModalityNames);
  std::optional<std::size_t> token = column(kTokenNames);
  if (!token && header.cells[1].empty()) modality = 0;  // an unnamed index of two levels
  if (!token) token = modality == 0 ? 1 : 0;
  if (!header.cells[*token].empty() && header.cells.back().find('.') != std::string::npos &&
      rows.number(header.cells.back())) {
    throw InputError(header.place, "the first row must name the topics");
  }
  const std::size_t weights = std::max(*token, modality.value_or(0)) + 1;
  level.topics.assign(header.cells.begin() + static_cast<std::ptrdiff_t>(weights), header.cells.end());
  for (std::optional line = first; line; line = rows.next()) {
    const std::size_t known = level.phi.tokens.size();
    const TokenId row = add_cell_token(modality ? line->cells[*modality] : "", line->cells[*token], line->place, level);
    if (row < known)
      throw InputError(line->place,
                       quote(line->cells[*token]) + " has an earlier row. The first column must hold tokens");
    for (std::size_t t = 0; t < level.topics.size(); ++t) rows.add_weight(*line, weights + t, row, t, level);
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
  OutsideLevel level;
  if (is_triple(*header) && header->cells[0] == first->cells[0]) {
    add_triple(*header, rows, level);
    for (auto line = first; line; line = rows.next()) add_triple(*line, rows, level);
  } else if (!is_word(first->cells[0]) && rows.number(first->cells[1]) &&
             !is_one_of(field_key(header->cells[0]), kTokenNames) &&
             2 * std::ranges::count_if(header->cells, is_word) > std::ssize(header->cells) + 1) {
    read_topic_rows(*header, *first, rows, level);
  } else {
    read_token_rows(*header, *first, rows, level);
  }
  if (level.topics.size() > kMaxTopics) throw InputError({source.name}, "the model has over 10,000 topics");
  if (level.phi.cells.empty()) throw InputError({source.name}, "the model has no weights");
  return level;
}

}  // namespace topicsmith
