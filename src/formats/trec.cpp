#include "topicsmith/formats/trec.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {
namespace {

std::string trec_id(std::string_view id) { return escape_token(id, /*whitespace_only=*/true); }

std::string sheet_id(const Row& row, std::string_view column) {
  const std::string cell = row.value(column);
  if (cell.empty()) throw InputError(row.place, "the column " + quote(column) + " is missing or empty");
  return unescape_token(std::string_view(cell).substr(cell.starts_with('#') ? 1 : 0));
}

double grade_of(std::string_view text, const SourceLine& place) {
  const std::string word = field_key(text);
  if (is_one_of(word, "yes y true да")) return 1;
  if (is_one_of(word, "no n false нет")) return 0;
  const auto grade = parse_number(text);
  if (!grade || *grade != std::trunc(*grade) || std::abs(*grade) > 1000) {
    throw InputError(place, quote(text) + " is not a grade: 0 for not relevant, and 1 or more for relevant");
  }
  return *grade;
}

/// Whether whole cells of one of the first lines name the columns. Ids may hold those words too.
bool is_judging_sheet(const Source& source, Reading& reading) {
  if (is_workbook(source, ByteReader(source, reading).peek())) return true;
  const std::string start = ascii_lower(LineReader(source, reading).head().substr(0, 2000));
  return std::ranges::any_of(split(start, "\n"), [](std::string_view line) {
    std::set<std::string_view> cells;
    for (const std::string_view cell : split(line, ",;|\t")) cells.insert(trim(cell, "\" \r"));
    const std::vector<std::string_view> words = split(line);
    return cells.contains("grade") && cells.contains("document") && (words.size() != 4 || !parse_number(words[3]));
  });
}

}  // namespace

std::vector<TrecLine> read_trec_run(const Source& source, Reading& reading) {
  std::vector<TrecLine> run;
  std::set<std::string> seen;
  LineReader lines(source, reading);
  while (const auto line = lines.next_filled()) {
    const std::vector<std::string_view> fields = split(*line);
    const auto score = fields.size() == 6 ? parse_number(fields[4]) : std::nullopt;
    if (!score) throw InputError(lines.place(), "the line is not QUERY Q0 DOCUMENT RANK SCORE TAG");
    if (!seen.insert(fmt::format("{} {} {}", fields[0], fields[2], fields[5])).second) {
      throw InputError(lines.place(), "the document " + quote(fields[2]) + " is in this query's ranking already");
    }
    run.push_back(
        {lines.place(), unescape_token(fields[0]), unescape_token(fields[2]), *score, unescape_token(fields[5])});
  }
  if (run.empty()) throw InputError({source.name}, "the run is empty");
  return run;
}

std::vector<TrecLine> read_judgements(const Source& source, Reading& reading) {
  std::vector<TrecLine> judgements;
  if (is_judging_sheet(source, reading)) {
    const auto rows = read_csv_rows(source, reading);
    while (const auto row = rows->next()) {
      if (row->value("grade").empty()) continue;
      judgements.push_back(
          {row->place, sheet_id(*row, "query"), sheet_id(*row, "document"), grade_of(row->value("grade"), row->place)});
    }
  } else {
    LineReader lines(source, reading);
    while (const auto line = lines.next_filled()) {
      const std::vector<std::string_view> fields = split(*line);
      if (fields.size() != 4) throw InputError(lines.place(), "the line is not QUERY 0 DOCUMENT GRADE");
      judgements.push_back(
          {lines.place(), unescape_token(fields[0]), unescape_token(fields[2]), grade_of(fields[3], lines.place())});
    }
  }
  if (judgements.empty()) throw InputError({source.name}, "there are no judgements");
  return judgements;
}

std::string trec_run_line(std::string_view query, std::string_view document, std::size_t rank, double score,
                          std::string_view tag) {
  return fmt::format("{} Q0 {} {} {} {}\n", trec_id(query), trec_id(document), rank, score, trec_id(tag));
}

std::string trec_judgement_line(std::string_view query, std::string_view document, int grade) {
  return fmt::format("{} 0 {} {}\n", trec_id(query), trec_id(document), grade);
}

std::string sheet_cell(std::string_view id) { return "#" + trec_id(id); }

}  // namespace topicsmith
