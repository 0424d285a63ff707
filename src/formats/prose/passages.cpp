#include "topicsmith/formats/prose/passages.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/segment.h"
#include "topicsmith/formats/tables/row_layout.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

int break_strength(std::string_view gap) {
  const auto lines = std::ranges::count(gap, '\n');
  const bool ends_sentence =
      gap.find_first_of(".!?") != std::string_view::npos || gap.find("。") != std::string_view::npos;
  if (lines > 1) return 3;
  return ends_sentence ? 1 + static_cast<int>(lines) : 0;
}

/// The user's columns keep their names, so ours give way.
std::string free_field_name(std::string name, std::span<const std::string> taken) {
  while (std::ranges::count(taken, name) > 0) name.insert(0, "split_");
  return name;
}

}  // namespace

std::vector<std::string_view> cut_passages(std::string_view text, std::size_t words, WordSplitter& splitter) {
  std::vector<Span> spans;
  splitter.split(text, [&](std::string_view word) {
    spans.push_back({static_cast<std::uint32_t>(word.data() - text.data()), static_cast<std::uint32_t>(word.size())});
  });
  const auto gap_before = [&](std::size_t word) {
    return text.substr(spans[word - 1].end(),
                       spans[word].begin - std::min<std::size_t>(spans[word - 1].end(), spans[word].begin));
  };
  std::vector<std::string_view> passages;
  std::size_t begin = 0;
  for (std::size_t first = 0;;) {
    const std::size_t left = (spans.size() - first + words / 2) / words;  // passages
    if (left <= 1) break;
    const std::size_t size = (spans.size() - first) / left;
    const std::size_t aim = first + std::max<std::size_t>(size, 1);
    const auto rank = [&](std::size_t word) {
      return std::pair(break_strength(gap_before(word)), -std::abs(static_cast<std::ptrdiff_t>(word - aim)));
    };
    std::size_t best = aim;
    for (std::size_t word = aim - size / 3; word <= aim + size / 3; ++word) {
      if (rank(word) > rank(best)) best = word;
    }
    // An opening quotation mark or bracket goes with the word after it.
    const std::string_view gap = gap_before(best);
    const std::size_t space = gap.find_last_of(kWhitespace);
    const std::size_t end = spans[best].begin - (space == std::string_view::npos ? 0 : gap.size() - space - 1);
    passages.push_back(text.substr(begin, end - begin));
    begin = end;
    first = best;
  }
  passages.push_back(text.substr(begin));
  return passages;
}

Record passage_record(const Record& whole, std::string_view body, std::string_view passage, std::size_t number) {
  Record record = whole;
  record.id += "#" + std::to_string(number);
  passage = trim(passage);
  if (!record.text.empty() && !passage.empty()) record.text += '\n';
  record.text += passage;
  const std::size_t begin = passage.empty() ? 0 : static_cast<std::size_t>(passage.data() - body.data());
  record.cell_notes = passage_notes(whole, {begin, begin + passage.size()});
  // An id column named document_id says the same as our field.
  add_field(record.fields, free_field_name("document_id", column_keys(whole, false)), json_string(whole.id));
  add_field(record.fields, free_field_name("passage", column_keys(whole, true)), std::to_string(number));
  return record;
}

}  // namespace topicsmith
