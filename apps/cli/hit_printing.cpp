#include "hit_printing.h"

#include <algorithm>
#include <map>

#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/trec.h"
#include "topicsmith/store/json.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void print_map(Console& console, const QueryMap& map, const std::map<std::string, int>& ranks) {
  if (map.groups.size() > 1) console.line("\nHits by topic:");
  for (const HitGroup& group : map.groups.size() > 1 ? map.groups : std::vector<HitGroup>()) {
    std::vector<std::string> numbers;
    for (const std::string& id : group.hits) numbers.push_back(std::to_string(ranks.at(id)));
    console.line("  {}: {}", group.topic.empty() ? "none" : printable(group.topic + " " + group.name), join(numbers));
  }
  if (!map.terms.empty()) console.line("\nTerms to learn: {}", printable(join(map.terms)));
}

/// Ids are written exactly, so a control character in one is only kept from a terminal.
std::string without_controls(std::string_view line) {
  std::string text;
  for_each_character(line, [&](std::string_view bytes, std::int32_t character) {
    text += character != '\n' && is_control(character) ? "\uFFFD" : bytes;
  });
  return text;
}

std::vector<std::string> twins_of(const Hit& hit, std::span<const Hit> hits) {
  std::vector<std::string> twins;
  for (const Hit& other : hits) {
    if (other.duplicate_of == hit.id) twins.push_back(other.id);
  }
  return twins;
}

}  // namespace

void HitPrinter::print(const SearchResult& result) {
  if (format_ == HitFormat::kText) print_text(result);
  if (format_ == HitFormat::kCsv) print_csv(result);
  if (format_ == HitFormat::kJson) {
    in_list_ = result.query.has_value();
    if (in_list_) console_.write(is_first_ ? "{\"queries\":[\n" : ",\n");
    console_.write(display_json(result));
  }
  for (std::size_t i = 0; i < result.hits.size() && format_ == HitFormat::kTrec; ++i) {
    console_.write(without_controls(
        trec_run_line(result.query.value_or("1"), result.hits[i].id, i + 1, result.hits[i].score, tag_)));
  }
  is_first_ = false;
  if (result.message) console_.note((result.query ? "Query " + *result.query + ": " : "") + *result.message);
}

void HitPrinter::finish() {
  if (format_ == HitFormat::kJson) console_.write(in_list_ ? "\n]}\n" : "\n");
}

void HitPrinter::print_text(const SearchResult& result) {
  if (result.query) console_.line("{}Query {}", is_first_ ? "" : "\n", printable(*result.query));
  for (std::size_t level = 0; level < result.map.levels.size(); ++level) {
    const std::string label = result.map.levels.size() == 1 ? "Topics" : fmt::format("Level {}", level + 1);
    console_.line("{}: {}", label, shares_text(result.map.levels[level]));
  }
  for (const CascadeStep& step : result.cascade) {
    console_.line("Cascade, level {}: {} with {}{}", step.level, count_of(step.candidates, "candidate"),
                  printable(join(step.active)),
                  step.refilled > 0 ? fmt::format(", {} of them refilled", step.refilled) : "");
  }
  std::map<std::string, int> ranks;
  for (const Hit& hit : result.hits) {
    if (hit.duplicate_of) continue;
    const int rank = ranks.emplace(hit.id, ranks.size() + 1).first->second;
    const std::string title = hit.title.empty() ? "" : printable(utf8_prefix(hit.title, 400)) + "  ";
    console_.line("\n{:2}. {}[{}]  {}{:.3f}", rank, title, printable(hit.id), hit.date ? *hit.date + "  " : "",
                  hit.score);
    if (!hit.snippet.empty()) console_.line("    {}", hit.snippet);
    if (!hit.topics.empty()) console_.line("    Shared topics: {}", shares_text(hit.topics));
    if (!hit.words.empty()) console_.line("    Shared words: {}", printable(join(hit.words)));
    const std::vector<std::string> twins = twins_of(hit, result.hits);
    if (!twins.empty()) console_.line("    Nearly the same: {}", printable(join(twins)));
  }
  print_map(console_, result.map, ranks);
  if (!result.unknown_words.empty() && !result.query) console_.note("In no document: " + join(result.unknown_words));
}

void HitPrinter::print_csv(const SearchResult& result) {
  if (is_first_) console_.write("\uFEFFquery,rank,id,score,title,date,topics,words,passage,duplicate_of\n");
  CsvText csv;
  std::size_t rank = 0;
  for (const Hit& hit : result.hits) {
    csv.inert_cell(result.query.value_or("1"))
        .cell(std::to_string(++rank))
        .inert_cell(hit.id)
        .cell(fmt::format("{:.4f}", hit.score));
    csv.inert_cell(hit.title)
        .cell(hit.date.value_or(""))
        .inert_cell(shares_text(hit.topics))
        .inert_cell(join(hit.words));
    csv.inert_cell(hit.snippet).inert_cell(hit.duplicate_of.value_or("")).end_row();
  }
  console_.write(csv.text());
}

}  // namespace topicsmith::cli
