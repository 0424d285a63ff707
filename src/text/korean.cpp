#include "topicsmith/text/korean.h"

#include <array>

namespace topicsmith {
namespace {

/// Some particles have one shape after a consonant and another after a vowel.
enum class After : std::uint8_t { kAny, kConsonant, kVowel };

struct KoreanEndings {
  After after;
  std::size_t least_left;  // syllables; many nouns of two end in what could be a particle, as 회의 and 국가 do
  std::u16string_view endings;
};

constexpr auto kKoreanEndings = std::to_array<KoreanEndings>({
    {After::kAny, 2,
     u"했습니다 되었다 합니다 됩니다 입니다 하였다 하면서 했으며 했지만 했다 한다 하는 하고 하여 하며 해서 하기 하게 "
     u"하지 하면 됐다 된다 되는 되어 이다 였다 에게서 에게 한테 께서 보다 처럼 마다 조차 라는 라고"},
    {After::kAny, 1, u"에서 부터 까지"},
    {After::kConsonant, 1, u"으로서 으로써 으로 을"},
    {After::kVowel, 1, u"를"},
    {After::kConsonant, 2, u"이 은 과"},
    {After::kVowel, 2, u"가 는 와"},
    {After::kAny, 2, u"의 에 도 만 로 들"},
});

bool ends_in_consonant(char16_t syllable) { return (syllable - u'가') % 28 != 0; }

}  // namespace

std::u16string_view without_korean_ending(std::u16string_view word) {
  for (const auto& [after, least_left, endings] : kKoreanEndings) {
    for (std::size_t begin = 0, end = 0; end < endings.size(); begin = end + 1) {
      end = std::min(endings.find(u' ', begin), endings.size());
      const std::u16string_view ending = endings.substr(begin, end - begin);
      if (!word.ends_with(ending) || word.size() < ending.size() + least_left) continue;
      const std::u16string_view left = word.substr(0, word.size() - ending.size());
      const bool is_hangul = left.back() >= u'가' && left.back() <= u'힣';
      if (after == After::kAny || !is_hangul || ends_in_consonant(left.back()) == (after == After::kConsonant))
        return left;
    }
  }
  return word;
}

std::u16string_view korean_stem(std::u16string_view word) {
  for (std::size_t size = 0; size != word.size();) {
    size = word.size();
    word = without_korean_ending(word);
  }
  return word;
}

}  // namespace topicsmith
