#include "printing.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/trec.h"

namespace topicsmith::cli {
namespace {

/// "food (12) · sport (3) · …"
std::string counts_text(std::span<const ValueCount> counts, std::size_t most) {
  std::vector<std::string> pieces;
  for (const auto& [value, count] : counts.first(std::min(most, counts.size())))
    pieces.push_back(fmt::format("{} ({})", printable(value), count));
  if (counts.size() > most) pieces.emplace_back("…");
  return join(pieces, " · ");
}

void print_map(Console& console, const SearchResult& result) {
  const QueryMap& map = result.map;
  std::map<std::string_view, std::size_t> ranks;
  for (const Hit& hit : result.hits) ranks.emplace(hit.id, ranks.size() + 1);
  if (map.groups.size() > 1 || map.dates.size() > 1 || !map.fields.empty())
    console.line("\nOf the first {}:", count_of(map.size, "hit"));
  for (const HitGroup& group : map.groups.size() > 1 ? std::span(map.groups) : std::span<const HitGroup>()) {
    std::vector<std::string> numbers;
    for (const std::string& id : group.hits) numbers.push_back(std::to_string(ranks.at(id)));
    console.line("  {:3}  {}{}", group.size, group.name.empty() ? "others" : printable(group.name),
                 numbers.empty() ? "" : "  [" + join(numbers) + "]");
  }
  if (map.dates.size() > 1) console.line("  By date: {}", counts_text(map.dates, map.dates.size()));
  for (const auto& [field, values] : map.fields) {
    const bool is_in_order = parse_number(values[0].value).has_value();
    console.line("  By {}: {}", printable(field), counts_text(values, is_in_order ? values.size() : 6));
  }
  if (!map.terms.empty()) console.line("\nTerms to learn: {}", printable(join(map.terms)));
}

void print_passages(Console& console, const Hit& hit) {
  constexpr std::size_t kMostBytes = 400;     // of a vector's paragraph, after the first passage
  constexpr std::size_t kFirstScreen = 1500;  // a place there needs no offset
  for (const HitPassage& passage : hit.passages) {
    const bool is_first = &passage == hit.passages.data();
    if (hit.passages.size() == 1 && passage.begin < kFirstScreen) {
      console.line("    {}", hit.snippet);
      continue;
    }
    const std::string_view start = utf8_prefix(passage.text, kMostBytes);
    console.line("    [{}at {}{}] {}", passage.page ? fmt::format("page {}, ", *passage.page) : "", passage.begin,
                 passage.by == FoundBy::kVectors ? ", by meaning" : "",
                 is_first ? hit.snippet : printable(start) + (start.size() < passage.text.size() ? "…" : ""));
  }
}

void print_hit(Console& console, const Hit& hit, std::size_t rank) {
  constexpr std::size_t kMostCopies = 10;
  const std::string title = hit.title.empty() ? "" : printable(utf8_prefix(hit.title, 400)) + "  ";
  console.line("\n{:2}. {}[{}]  {}{}{:.3f}", rank, title, printable(hit.id),
               hit.page ? fmt::format("page {}  ", *hit.page) : "", hit.date ? *hit.date + "  " : "", hit.score);
  if (hit.duplicate_of) {
    console.line("    A copy of {}", printable(*hit.duplicate_of));
    return;
  }
  print_passages(console, hit);
  if (!hit.topics.empty()) console.line("    Shared topics: {}", shares_text(hit.topics));
  if (!hit.words.empty()) console.line("    Shared words: {}", printable(join(hit.words)));
  if (hit.reason) console.line("    {}", *hit.reason);
  if (hit.copies.empty()) return;
  const std::size_t shown = std::min(hit.copies.size(), kMostCopies);
  console.line("    Copies: {}{}", printable(join(std::span(hit.copies).first(shown))),
               shown < hit.copies.size() ? fmt::format(" and {} more", hit.copies.size() - shown) : "");
}

void list_hits(Console& console, const SearchResult& result, bool is_first) {
  if (result.query) console.line("{}Query {}", is_first ? "" : "\n", printable(*result.query));
  if (!result.reading.text.empty()) console.line("{}", printable(result.reading.text));
  for (std::size_t level = 0; level < result.map.levels.size(); ++level) {
    const std::string label = result.map.levels.size() == 1 ? "Topics" : fmt::format("Level {}", level + 1);
    console.line("{}: {}", label, shares_text(result.map.levels[level]));
  }
  for (const CascadeStep& step : result.cascade) {
    console.line("Cascade, level {}: {} with {}{}", step.level, count_of(step.candidates, "candidate"),
                 printable(join(step.active)),
                 step.refilled > 0 ? fmt::format(", {} of them refilled", step.refilled) : "");
  }
  for (std::size_t i = 0; i < result.hits.size(); ++i) print_hit(console, result.hits[i], i + 1);
  print_map(console, result);
  if (is_first && std::ranges::any_of(result.hits, [](const Hit& hit) { return hit.passages.size() > 1; }))
    console.line("\nTo read on from a passage [at N]: topicsmith document {} ID --begin N", workspace_word(console));
  if (is_first && std::ranges::any_of(result.hits, [](const Hit& hit) { return !hit.copies.empty(); }))
    console.line("\n--unfold lists copies as hits of their own.");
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
    console.write(fmt::format(
        "\uFEFFquery,rank,id,score,title,date,topics,words,passage,duplicate_of{}{},begin,end,copies,group\n",
        result.has_vectors ? ",reason" : "", listing.has_pages ? ",page" : ""));
  }
  std::map<std::string_view, std::string_view> groups;  // by hit
  for (const HitGroup& group : result.map.groups) {
    for (const std::string& id : group.hits) groups.emplace(id, group.name);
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
    csv.cell(hit.passages.empty() ? "" : std::to_string(hit.passages[0].begin))
        .cell(hit.passages.empty() ? "" : std::to_string(hit.passages[0].end));
    csv.inert_cell(join(hit.copies)).inert_cell(groups[hit.id]).end_row();
  }
  console.write(csv.text());
}

/// A run has no place for a hit's copies but the next lines, and judgements count each of them.
void write_run(Console& console, const SearchResult& result) {
  const std::string tag = ascii_lower(console.value("method", "auto"));
  std::size_t rank = 0;
  for (const Hit& hit : result.hits) {
    const auto write = [&](const std::string& id) {
      console.write(without_controls(trec_run_line(result.query.value_or("1"), id, ++rank, hit.score, tag)));
    };
    write(hit.id);
    std::ranges::for_each(hit.copies, write);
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
  if ((console.has("--trec") || console.has("--csv")) && !result.reading.text.empty() && !result.query)
    console.note(result.reading.text);
  if (result.message) console.note((result.query ? "Query " + *result.query + ": " : "") + *result.message);
}

}  // namespace

void print_hits(Console& console, const SearchResult& result) {
  HitListing listing;
  print_result(console, result, listing);
}

void print_each_query(Console& console, const SearchResults& results) {
  HitListing listing;
  console.notes(results.queries.for_each([&](const SearchResult& result) { print_result(console, result, listing); }));
}

}  // namespace topicsmith::cli
