#include "topicsmith/search/text_index.h"

#include <set>

#include "support/corpora.h"
#include "support/properties.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/search/nearest_word.h"
#include "topicsmith/search/text_inversion.h"
#include "topicsmith/text/english_variants.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith::test {
namespace {

using TextIndexTest = WorkspaceTest;

std::string keys_of(std::string_view text) {
  std::vector<std::string> keys;
  for (const std::string_view word : text_words(text)) keys.emplace_back(without_acronym_mark(text_key(word)));
  return join(keys, "|");
}

TEST(TextWords, LeaveNothingOut) {
  EXPECT_EQ(keys_of("A 3.14, 1,000 IL-17 C++ c# don't x_y"), "a|3.14|1000|il|17|c++|c#|don|'t|x|y");
  EXPECT_EQ(keys_of("U.S.A. e.g. J.Smith Japan’s l'eau 'd'"), "usa|eg|j|smith|japan|'s|l|eau|d");
  EXPECT_EQ(text_key("U.S"), text_key("US"));
  EXPECT_EQ(keys_of("https://example.org/a?b=2."), "https|example|org|a|b|2");
  EXPECT_EQ(keys_of("Ёж «всё» — за́мок"), "еж|все|замок");
  EXPECT_EQ(keys_of("ok👍🏽❤️🇫🇷🇩🇪 Acme® CO₂"), "ok|👍|❤|🇫🇷|🇩🇪|acme|co2");
  EXPECT_EQ(keys_of("神经网络GPT 서울"), "神|经|网|络|gpt|서|울");
  EXPECT_EQ(keys_of("demon-\nstration soft\u00ADware well-\nknown Straße İstanbul ILIK ılık"),
            "demonstration|software|well|known|strasse|istanbul|ilik|ilik");
  EXPECT_NE(text_key("WHO"), text_key("Who"));
  EXPECT_EQ(text_key("TRANSLATION"), text_key("translation"));
}

RC_GTEST_PROP(TextWords, AreOrderedPiecesOfAnyBytes, (const std::string& text)) {
  const char* end = text.data();
  for (const std::string_view word : text_words(text)) {
    RC_ASSERT(!word.empty() && word.data() >= end);
    end = word.data() + word.size();
  }
  RC_ASSERT(end <= text.data() + text.size());
}

TEST(EnglishVariants, GoBothWays) {
  const auto has = [](std::string_view word, std::string_view other) {
    return std::ranges::count(english_variants(word), other, &EnglishVariant::word) > 0;
  };
  for (const std::string_view pair : split("summarisation/summarization analysed/analyzed colours/colors centre/center "
                                           "modelling/modeling anaemia/anemia catalogue/catalog defence/defense")) {
    const std::vector<std::string_view> words = split(pair, "/");
    EXPECT_TRUE(has(words[0], words[1]) && has(words[1], words[0])) << pair;
  }
  EXPECT_FALSE(has("four", "for") || has("mourning", "morning") || has("filled", "filed") || has("prise", "prize"));
}

RC_GTEST_PROP(PlaceLists, AreReadAndSoughtAsASortedSet, ()) {
  const auto total = *rc::gen::element<std::uint64_t>(1, 70, 5000, std::uint64_t{1} << 40);
  const auto place = rc::gen::resize(100, rc::gen::inRange<std::uint64_t>(0, total));
  const auto drawn = *rc::gen::container<std::vector<std::uint64_t>>(*rc::gen::inRange<std::size_t>(1, 1500), place);
  const std::set<std::uint64_t> places(drawn.begin(), drawn.end());
  const std::uint64_t bytes = PlaceLayout(places.size(), total).bytes;
  std::vector<char> buffer(3 + bytes + kPlacePadding);
  PlaceWriter writer(buffer, 3, places.size(), total);
  for (const std::uint64_t own : places) writer.add(buffer, own);
  PlaceWriter::finish(std::span(buffer).subspan(3, bytes), total);
  RC_ASSERT(std::ranges::count(std::span(buffer).last(kPlacePadding), 0) == 8);
  std::ranges::fill(std::span(buffer).last(kPlacePadding), '\xFF');  // as another list may be

  const PlaceReader start({&buffer[3], bytes}, total);
  std::vector<std::uint64_t> read;
  PlaceReader(start).take_below(total, [&](std::uint64_t own) { read.push_back(own); });
  RC_ASSERT(std::ranges::equal(read, places));
  PlaceReader reader = start;
  auto sought = *rc::gen::container<std::vector<std::uint64_t>>(place);
  std::ranges::sort(sought);
  for (const std::uint64_t least : sought) {
    const auto expected = places.lower_bound(least);
    RC_ASSERT(reader.seek(least) == (expected == places.end() ? PlaceReader::kEnd : *expected));
  }
}

std::string random_lines(std::size_t lines, std::size_t longest_word, Random& random) {
  std::string text;
  for (std::size_t line = 0; line < lines; ++line) {
    text += "anchor";
    for (std::size_t words = random.next() % 40; words > 0; --words) {
      text += ' ';
      for (std::size_t letters = 1 + random.next() % longest_word; letters > 0; --letters)
        text += "abcAB"[random.next() % 5];
    }
    text += '\n';
  }
  return text;
}

TEST_F(TextIndexTest, FindsWhatAScanOfTheTextsDoes) {
  Random random(1);
  const StoredCorpus corpus = imported(input("a.txt", random_lines(4000, 2, random)));
  const TextIndex index({std::make_shared<PlacePiece>(corpus.documents, Context())}, corpus.documents.rows());
  std::vector<WordingScan> scans;
  for (std::size_t d = 0; d < corpus.documents.size(); ++d) scans.emplace_back(corpus.documents[d].text(), 0);
  for (const std::string_view text : split("a|a a|b* c|a* b* a|c ab* c*|cc a b|anchor a|a anchor|an*|zz|a zz", "|")) {
    const WordingPattern pattern = wording_pattern(text);
    std::vector<Posting> expected;
    for (std::uint32_t d = 0; d < scans.size(); ++d) {
      if (const std::size_t count = scans[d].find(pattern).size()) expected.push_back({d, static_cast<float>(count)});
    }
    EXPECT_TRUE(index.find(pattern, {}) == expected) << text;
    DocumentSet some(scans.size(), false);
    for (std::size_t d = 0; d < scans.size(); d += 7) some.add(d);
    std::vector<Posting> within = expected;
    std::erase_if(within, [](const Posting& posting) { return posting.document % 7 > 0; });
    EXPECT_TRUE(index.find(pattern, {}, &some) == within) << text;
    EXPECT_EQ(expected.empty(), text.ends_with("zz") || text == "a anchor") << text;
  }
}

TEST_F(TextIndexTest, IsTheSameWithAnyThreadsAndMemory) {
  Random random(2);
  const StoredCorpus corpus = imported(input("a.txt", random_lines(8000, 4, random)));
  const auto bytes = [&](int threads, std::size_t held) {
    std::string all;
    const auto add = [&](std::string_view key, std::string_view places) { all.append(key).append(places); };
    with_threads(threads, [&] { invert_text(corpus.documents, {}, add, {}, held); });
    return all;
  };
  EXPECT_TRUE(bytes(1, 1 << 30) == bytes(3, 40'000));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      table[i][j] =
          std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
    }
  }
  return table.back().back();
}

TEST_F(TextIndexTest, TheNearestWordIsThatOfAFullComparison) {
  Random random(3);
  const StoredCorpus corpus = imported(input("a.txt", ascii_lower(random_lines(30, 10, random))));
  const TextIndex index({std::make_shared<PlacePiece>(corpus.documents, Context())}, corpus.documents.rows());
  const PlacePiece& piece = *index.pieces()[0];
  std::set<std::size_t> distances;
  for (int trial = 0; trial < 60; ++trial) {
    std::string typed;
    while (std::ssize(typed) < 7 + trial % 4) typed += "abc"[random.next() % 3];
    std::tuple<std::size_t, std::int64_t, std::string_view> best{typed.size() < 8 ? 2 : 3, -1'000'000, ""};
    for (std::size_t word = 0; word < piece.words(); ++word) {
      const auto count = static_cast<std::int64_t>(piece.occurrences({word, word + 1}));
      best = std::min(best, {edit_distance(typed, piece.key(word)), -count, piece.key(word)});
    }
    EXPECT_EQ(nearest_word(index, typed).value_or(""), std::get<2>(best)) << typed;
    distances.insert(std::get<0>(best));
  }
  EXPECT_TRUE(distances.contains(1) && distances.contains(2) && distances.contains(3));
}

}  // namespace
}  // namespace topicsmith::test
