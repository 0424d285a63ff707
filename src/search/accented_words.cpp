#include "topicsmith/search/accented_words.h"

#include <array>
#include <set>

#include "topicsmith/text/characters.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

/// Letters from `first` up to `end`, in UTF-8.
struct LetterBlock {
  std::string_view first;
  std::string_view end;
};

constexpr std::array<LetterBlock, 2> kAccentedLatin{{{"\u00E0", "\u0250"}, {"\u1E00", "\u1F00"}}};

/// Unicode does not take a letter with a stroke apart.
std::string bare_letter(std::string_view letter) {
  if (letter == "ø") return "o";
  if (letter == "ł") return "l";
  if (letter == "đ") return "d";
  if (letter == "ħ") return "h";
  return without_accents(letter);
}

/// Walks sorted keys as a tree. The `words` share their first `bytes`, and `rest` is the bare letters still to come.
void add_spellings(const PlacePiece& piece, Range words, std::size_t bytes, std::string_view rest,
                   std::set<std::string>& found) {
  if (rest.empty()) {
    const std::string_view shortest = without_acronym_mark(piece.key(words.begin));
    if (shortest.size() == bytes && !is_all_ascii(shortest)) found.emplace(shortest);
    return;
  }
  const auto follow = [&](std::string_view first, const auto& is_in_reach) {
    for (std::size_t word = piece.first_from(words, bytes, first); word < words.end;) {
      std::size_t end = bytes;
      take_character(piece.key(word), end);
      const std::string_view letter = piece.key(word).substr(bytes, end - bytes);
      if (!is_in_reach(letter)) return;
      const std::size_t next = piece.end_of_prefix(word, end);
      if (letter == rest.substr(0, 1) || bare_letter(letter) == rest.substr(0, 1))
        add_spellings(piece, {word, next}, end, rest.substr(1), found);
      word = next;
    }
  };
  follow(rest.substr(0, 1), [&](std::string_view letter) { return letter == rest.substr(0, 1); });
  for (const LetterBlock& block : kAccentedLatin)
    follow(block.first, [&](std::string_view letter) { return letter < block.end; });
}

}  // namespace

std::vector<std::string> accented_words(const TextIndex& index, std::string_view key) {
  if (key.empty() || !is_all_ascii(key)) return {};
  std::set<std::string> found;
  for (const auto& piece : index.pieces()) add_spellings(*piece, {0, piece->words()}, 0, key, found);
  std::erase_if(found, [&](const std::string& word) { return index.occurrences({word}) == 0; });  // since removed
  return {found.begin(), found.end()};
}

}  // namespace topicsmith
