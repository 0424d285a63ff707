#include "topicsmith/text/russian_dictionary.h"

#include <algorithm>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/stemmer.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLongestRussianEnding = 16;  // bytes

/// A form's ending takes the place of this one, in a word with one of the flags.
struct Replaced {
  std::string_view ending;
  std::string flags;
  std::uint32_t letters = 0;  // a bit for each from а to я that may stand before it, which rules out most words unseen

  [[nodiscard]] bool may_follow(std::string_view root) const {
    const unsigned letter = (static_cast<unsigned char>(root[root.size() - 2]) & 1U) << 6U |
                            (static_cast<unsigned char>(root.back()) & 0x3FU);
    return (letters >> ((letter - 0x30) % 32) & 1U) != 0;
  }
};

const StringMap<std::vector<Replaced>>& russian_endings() {
  static const auto endings = [] {
    StringMap<std::vector<Replaced>> rules;
    for (const std::string_view line : split(embedded_russian_files().endings, "\n")) {
      const std::vector<std::string_view> cells = split(line);
      std::vector<Replaced>& own = rules[std::string(trim(cells[2], "0"))];
      auto found = std::ranges::find(own, trim(cells[1], "0"), &Replaced::ending);
      if (found == own.end()) found = own.insert(found, {trim(cells[1], "0")});
      found->flags += cells[0];
      found->letters |= static_cast<std::uint32_t>(parse_count(cells[3]).value_or(0));
    }
    return rules;
  }();
  return endings;
}

std::uint32_t fnv(std::string_view bytes, std::uint32_t hash = 2166136261U) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  return hash;
}

/// The line of the word that is `root` and `ending`, or else an empty one.
std::string_view find_line(std::string_view root, std::uint32_t root_hash, std::string_view ending) {
  static const RussianFiles files = embedded_russian_files();
  constexpr std::uint32_t kPlace = (1U << 22U) - 1;
  const std::uint32_t hash = fnv(ending, root_hash);
  for (std::size_t slot = hash; files.slots[slot &= files.slots.size() - 1] != 0; ++slot) {
    if ((files.slots[slot] ^ hash) > kPlace) continue;
    const std::string_view line = files.words.substr(files.slots[slot] & kPlace);
    if (line.starts_with(root) && line.substr(root.size()).starts_with(ending) &&
        line[root.size() + ending.size()] == '/')
      return line.substr(0, line.find('\n'));
  }
  return {};
}

/// Until `visit` returns true.
void for_each_lemma(std::string_view word, const auto& visit) {
  if (const std::string_view line = find_line(word, fnv(word), ""); !line.empty() && visit(line.substr(0, word.size())))
    return;
  for (std::size_t cut = 0; cut <= kLongestRussianEnding && cut + 2 <= word.size(); cut += 2) {
    const std::string_view root = word.substr(0, word.size() - cut);
    const auto rules = russian_endings().find(word.substr(root.size()));
    if (rules == russian_endings().end()) continue;
    const std::uint32_t hash = fnv(root);
    for (const Replaced& rule : rules->second) {
      if (!rule.may_follow(root)) continue;
      const auto& [ending, flags, letters] = rule;
      const std::string_view line = find_line(root, hash, ending);
      const std::size_t size = root.size() + ending.size();
      if (!line.empty() && line.find_first_of(flags, size) != std::string_view::npos && visit(line.substr(0, size)))
        return;
    }
  }
}

}  // namespace

std::vector<std::string_view> russian_lemmas(std::string_view word) {
  std::vector<std::string_view> lemmas;
  for_each_lemma(word, [&](std::string_view lemma) {
    if (std::ranges::count(lemmas, lemma) == 0) lemmas.push_back(lemma);
    return false;
  });
  return lemmas;
}

std::string russian_stem(std::string_view word) {
  thread_local Stemmer stemmer("russian");
  std::string own(stemmer.stem(word));
  std::string other;
  for_each_lemma(word, [&](std::string_view lemma) {
    const std::string_view stem = lemma == word ? own : stemmer.stem(lemma);
    if (other.empty() || stem == own) other = stem;
    return stem == own;
  });
  return other.empty() ? own : other;
}

}  // namespace topicsmith
