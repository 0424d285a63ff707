#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// A line of a run or of judgements.
struct TrecLine {
  SourceLine place;
  std::string query;
  std::string document;
  double value = 0;  // the score or the grade
  std::string tag;   // of a run
};

/// QUERY Q0 DOCUMENT RANK SCORE TAG. The rank is passed over, as trec_eval does.
std::vector<TrecLine> read_trec_run(const Source& source, Reading& reading);

/// QUERY 0 DOCUMENT GRADE, or a table with the columns query, document and grade. A row with no grade is left out.
std::vector<TrecLine> read_judgements(const Source& source, Reading& reading);

/// Whitespace in ids is escaped as in Vowpal Wabbit text, and the readers undo that.
std::string trec_run_line(std::string_view query, std::string_view document, std::size_t rank, double score,
                          std::string_view tag);
std::string trec_judgement_line(std::string_view query, std::string_view document, int grade);

/// An id in a sheet for judging. A # before it keeps a spreadsheet from reading it as a number, a date or a formula.
std::string sheet_cell(std::string_view id);

}  // namespace topicsmith
