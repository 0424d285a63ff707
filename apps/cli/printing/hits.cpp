#include "printing.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/trec.h"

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

void list_hits(Console& console, const SearchResult& result, bool is_first) {
  if (result.query) console.line("{}Query {}", is_first ? "" : "\n", printable(*result.query));
  for (std::size_t level = 0; level < result.map.levels.size(); ++level) {
    const std::string label = result.map.levels.size() == 1 ? "Topics" : fmt::format("Level {}", level + 1);
    console.line("{}: {}", label, shares_text(result.map.levels[level]));
  }
  for (const CascadeStep& step : result.cascade) {
    console.line("Cascade, level {}: {} with {}{}", step.level, count_of(step.candidates, "candidate"),
                 printable(join(step.active)),
                 step.refilled > 0 ? fmt::format(", {} of them refilled", step.refilled) : "");
  }
  std::map<std::string, int> ranks;
  for (const Hit& hit : result.hits) {
    if (hit.duplicate_of) continue;
    const int rank = ranks.emplace(hit.id, ranks.size() + 1).first->second;
    const std::string title = hit.title.empty() ? "" : printable(utf8_prefix(hit.title, 400)) + "  ";
    console.line("\n{:2}. {}[{}]  {}{}{:.3f}", rank, title, printable(hit.id),
                 hit.page ? fmt::format("page {}  ", *hit.page) : "", hit.date ? *hit.date + "  " : "", hit.score);
    if (!hit.snippet.empty()) console.line("    {}", hit.snippet);
    if (!hit.topics.empty()) console.line("    Shared topics: {}", shares_text(hit.topics));
    if (!hit.words.empty()) console.line("    Shared words: {}", printable(join(hit.words)));
    if (hit.reason) console.line("    {}", *hit.reason);
    const std::vector<std::string> twins = twins_of(hit, result.hits);
    if (!twins.empty()) console.line("    Nearly the same: {}", printable(join(twins)));
  }
  print_map(console, result.map, ranks);
  if (!result.unknown_words.empty() && !result.query) console.note("In no document: " + join(result.unknown_words));
}

/// What the first of several results settles for the rest.
struct HitListing {
  bool is_first = true;
  bool has_pages = false;
};

void write_hits(Console& console, const SearchResult& result, HitListing& listing) {
  if (listing.is_first) {
    listing.has_pages = std::ranges::any_of(result.hits, [](const Hit& hit) { return hit.page.has_value(); });
    console.write(fmt::format("\uFEFFquery,rank,id,score,title,date,topics,words,passage,duplicate_of{}{}\n",
                              result.has_vectors ? ",reason" : "", listing.has_pages ? ",page" : ""));
  }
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
    csv.inert_cell(hit.snippet).inert_cell(hit.duplicate_of.value_or(""));
    if (result.has_vectors) csv.cell(hit.reason.value_or(""));
    if (listing.has_pages) csv.cell(hit.page ? std::to_string(*hit.page) : "");
    csv.end_row();
  }
  console.write(csv.text());
}

void write_run(Console& console, const SearchResult& result) {
  const std::string tag = ascii_lower(console.value("method", "auto"));
  for (std::size_t i = 0; i < result.hits.size(); ++i) {
    const Hit& hit = result.hits[i];
    console.write(without_controls(trec_run_line(result.query.value_or("1"), hit.id, i + 1, hit.score, tag)));
  }
}

void print_result(Console& console, const SearchResult& result, HitListing& listing) {
  if (console.has("--trec")) {
    write_run(console, result);
  } else if (console.has("--csv")) {
    write_hits(console, result, listing);
  } else if (!console.json) {
    list_hits(console, result, listing.is_first);
  }
  listing.is_first = false;
  if (result.message) console.note((result.query ? "Query " + *result.query + ": " : "") + *result.message);
}

}  // namespace

void print_hits(Console& console, const SearchResult& result) {
  HitListing listing;
  print_result(console, result, listing);
}

void print_each_query(Console& console, const SearchResults& results) {
  HitListing listing;
  results.queries.for_each([&](const SearchResult& result) { print_result(console, result, listing); });
}

}  // namespace topicsmith::cli
