#include "topicsmith/search/assessment_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/trec.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

std::string run_file(bool by_assessor, const std::string& name) {
  return fmt::format("{}-{}.trec", by_assessor ? "found" : "run", name);
}

}  // namespace

std::vector<Answer> read_answers(const std::string& path, const Context& context) {
  Reading reading{.context = context};
  std::map<std::pair<std::string, std::string>, std::vector<RankedId>> rankings;  // by tag and query
  for (const TrecLine& line : read_trec_run(file_source(path, context), reading))
    rankings[{line.tag, line.query}].push_back({line.document, line.value});
  std::vector<Answer> answers;
  for (auto& [key, ranking] : rankings) {
    std::ranges::stable_sort(ranking, std::greater(), &RankedId::score);
    answers.push_back({key.first, false, key.second, std::move(ranking)});
  }
  return answers;
}

std::vector<Judgement> read_assessor_judgements(const std::string& path, const std::string& assessor,
                                                const std::optional<std::string>& encoding, const Context& context) {
  Reading reading{{.encoding = encoding}, context};
  std::vector<Judgement> judgements;
  for (const TrecLine& line : read_judgements(file_source(path, context), reading)) {
    judgements.push_back({assessor, line.query, line.document, static_cast<int>(line.value)});
  }
  return judgements;
}

std::string judging_sheet(std::span<const PoolItem> items) {
  constexpr std::size_t kCellBytes = 30'000;  // Excel's limit is 32,767 characters
  CsvText csv;
  for (const char* name : {"query", "document", "grade", "title", "text", "query_text"}) csv.cell(name);
  csv.end_row();
  for (const PoolItem& item : items) {
    csv.inert_cell(sheet_cell(item.query)).inert_cell(sheet_cell(item.document)).cell("");
    for (const std::string* text : {&item.title, &item.text, &item.query_text})
      csv.inert_cell(utf8_prefix(*text, kCellBytes));
    csv.end_row();
  }
  return "\uFEFF" + csv.text();
}

ExportReport export_assessment(const Assessment& assessment, const std::filesystem::path& folder, bool replace,
                               const Context& context) {
  std::vector<OutputFile> files{{"qrels.txt"}};
  for (const auto& [query, grades] : assessment.grades()) {
    for (const auto& [document, grade] : grades) files[0].header += trec_judgement_line(query, document, grade);
  }
  std::map<std::pair<bool, std::string>, std::string> runs;
  for (const Answer& answer : assessment.answers) {
    std::size_t rank = 0;
    for (const RankedId& hit : answer.documents)
      runs[{answer.by_assessor, answer.source}] +=
          trec_run_line(answer.query, hit.document, ++rank, hit.score, answer.source);
  }
  for (auto& [source, text] : runs) {
    std::string name = printable(source.second);
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == ' '; }, '_');
    while (std::ranges::count(files, run_file(source.first, name), &OutputFile::name) > 0) name += '_';
    files.push_back({run_file(source.first, name), std::move(text)});
  }
  return {write_files(files, folder, replace, context)};
}

}  // namespace topicsmith
