#include "topicsmith/search/passages.h"

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kPassageBytes = 180;  // in a script of one byte a letter

/// Russian takes two bytes a letter. Chinese takes three, but says more with each.
std::size_t passage_width(std::string_view text) {
  const std::string_view sample = text.substr(text.size() / 4, 1000);
  const auto wide = std::ranges::count_if(sample, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  return static_cast<std::size_t>(kPassageBytes * (1 + 0.9 * ratio(wide, sample.size())));
}

bool is_blank(char c) { return kWhitespace.find(c) != std::string_view::npos; }

bool ends_sentence(std::string_view before, std::string_view after) {
  if (before.empty() || after.empty() || after[0] == '\f' || after.starts_with("\n\n")) return true;
  if (is_blank(after[0])) return std::string_view(".!?").find(before.back()) != std::string_view::npos;
  return before.ends_with("。");
}

/// The clues, as a range of them, that have most value within `width` bytes. A repeated term adds a little.
Range best_window(std::span<const Clue> clues, std::size_t width) {
  constexpr double kRepeat = 0.05;
  std::vector<std::uint32_t> present(std::ranges::max(clues, {}, &Clue::term).term + 1);
  const auto gain = [](const Clue& clue, std::uint32_t others) { return clue.value * (others == 0 ? 1 : kRepeat); };
  Range best{0, 1};
  double best_sum = 0;
  double sum = 0;
  for (std::size_t first = 0, last = 0; last < clues.size(); ++last) {
    sum += gain(clues[last], present[clues[last].term]++);
    for (; first < last && clues[last].span.end() - clues[first].span.begin > width; ++first)
      sum -= gain(clues[first], --present[clues[first].term]);
    if (sum <= best_sum + 1e-6) continue;
    best_sum = sum;
    best = {first, last + 1};
  }
  return best;
}

/// Widens `core` within `room`: to its sentence's ends if they are near, or else to spaces.
Range widen(const DocumentText& text, Range core, Range room, std::size_t width) {
  const auto is_break = [&](std::size_t at) {
    return ends_sentence(text.slice({room.begin, at}), text.slice({at, room.end}));
  };
  const auto is_space = [&](std::size_t at) { return at == room.end || is_blank(text.slice({at, at + 1})[0]); };
  // The first place from `from` to `to`, in either direction, that passes.
  const auto seek = [](std::size_t from, std::size_t to, const auto& passes) -> std::optional<std::size_t> {
    for (; !passes(from); from = from < to ? from + 1 : from - 1) {
      if (from == to) return std::nullopt;
    }
    return from;
  };
  const auto back = [&](std::size_t bytes) { return core.begin - std::min(bytes, core.begin - room.begin); };
  const std::size_t spare = width - std::min(width, core.size());

  std::optional<std::size_t> begin = seek(core.begin, back(spare + width / 3), is_break);
  if (!begin) begin = seek(back(spare / 2), core.begin, is_space).value_or(text.whole(back(spare / 2)));
  const std::size_t aim = std::clamp(*begin + width, core.end, room.end);
  const std::size_t least = std::max(core.end, aim - std::min(aim, width / 3));
  std::optional<std::size_t> end =
      seek(core.end, aim, [&](std::size_t at) { return text.slice({at, room.end}).starts_with('\f'); });
  if (!end) end = seek(least, std::min(aim + width / 2, room.end), is_break);
  if (!end) end = seek(aim, least, is_space).value_or(text.whole(aim));
  return trimmed(text, {*begin, *end});
}

}  // namespace

Range trimmed(const DocumentText& text, Range bytes) {
  const std::string_view all = text.slice(bytes);
  const std::size_t begin = bytes.begin + std::min(all.find_first_not_of(kWhitespace), all.size());
  return {begin, begin + trim(all).size()};
}

std::vector<FoundPassage> best_passages(const DocumentText& text, Range within, std::span<const Clue> clues,
                                        std::size_t count) {
  within = trimmed(text, within);
  const std::size_t width = passage_width(text.slice(within));
  const bool is_short = 2 * within.size() <= 3 * width;
  std::vector<Clue> left;
  std::ranges::copy_if(clues, std::back_inserter(left), [&](const Clue& clue) {
    return clue.span.begin >= within.begin && clue.span.end() <= within.end;
  });
  if (left.empty())
    return {{is_short ? within : widen(text, {within.begin, within.begin}, within, width), within.begin}};

  std::vector<FoundPassage> found;
  while (found.size() < count && !left.empty()) {
    const Range chosen = best_window(left, width);
    const std::span<const Clue> window = std::span(left).subspan(chosen.begin, chosen.size());
    Range core{window.front().span.begin,
               std::ranges::max(window, {}, [](const Clue& clue) { return clue.span.end(); }).span.end()};
    Range room = within;
    for (const FoundPassage& other : found) {
      if (other.bytes.end <= core.begin) room.begin = std::max(room.begin, other.bytes.end);
      if (other.bytes.begin > core.begin) room.end = std::min(room.end, other.bytes.begin);
    }
    core.end = std::min(core.end, room.end);
    const FoundPassage& passage = found.emplace_back(FoundPassage{
        is_short ? within : widen(text, core, room, width), std::ranges::max(window, {}, &Clue::value).span.begin});
    std::erase_if(left, [&](const Clue& clue) { return passage.overlaps({clue.span.begin, clue.span.end()}); });
  }
  return found;
}

}  // namespace topicsmith
