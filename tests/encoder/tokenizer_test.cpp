#include <fmt/format.h>

#include "support/files.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/encoder/passage_choice.h"
#include "topicsmith/encoder/tokenizer_file.h"
#include "topicsmith/encoder/unigram.h"

namespace topicsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A tokenizer, and its pieces by id.
struct NamedPieces {
  std::vector<std::string_view> pieces;
  ModelTokenizer tokenizer;

  std::string operator()(std::string_view text) const {
    std::vector<std::string> found;
    for (const ModelToken& token : tokenizer.tokenize(text)) found.emplace_back(pieces.at(token.id));
    return join(found, " ");
  }
};

ModelTokenizer tokenizer_of(const std::string& json) {
  const TemporaryFolder folder;
  return read_tokenizer({.shape = {.vocabulary = 100}, .tokenizer = folder.write("tokenizer.json", json)}).tokenizer;
}

NamedPieces word_pieces(bool lowercase = true) {
  const auto pieces = split("[UNK] [CLS] [SEP] covid un ##able ##a ##b able a b . , $ — 中 文 cafe Café и ᄒ ##ᅡ σ 。");
  std::vector<std::string> entries;
  for (const std::string_view piece : pieces) entries.push_back(fmt::format(R"("{}": {})", piece, entries.size()));
  return {pieces, tokenizer_of(fmt::format(R"({{
    "added_tokens": [{{"id": 2, "content": "[SEP]"}}, {{"id": 3, "content": "Covid", "normalized": true}}],
    "normalizer": {{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": {}}},
    "pre_tokenizer": {{"type": "BertPreTokenizer"}},
    "post_processor": {{"type": "TemplateProcessing",
      "single": [{{"SpecialToken": {{"id": "c"}}}}, {{"Sequence": {{}}}}, {{"SpecialToken": {{"id": "s"}}}}],
      "special_tokens": {{"c": {{"ids": [1]}}, "s": {{"ids": [2]}}}}}},
    "model": {{"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 6, "vocab": {{{}}}}}}})",
                                           lowercase, join(entries)))};
}

TEST(WordPiece, TakesTheLongestPiecesOrGivesUpTheWord) {
  const NamedPieces cut = word_pieces();
  EXPECT_EQ(cut("unable able unab"), "un ##able able un ##a ##b");
  EXPECT_EQ(cut("unx a😀 b"), "[UNK] [UNK] b");
  EXPECT_EQ(cut("aaaaaa aaaaaaa"), "a ##a ##a ##a ##a ##a [UNK]");
  EXPECT_EQ(cut("a,b—$a中文b"), "a , b — $ a 中 文 b");
  EXPECT_EQ(std::pair(cut.tokenizer.opening, cut.tokenizer.closing), std::pair(1U, 2U));
}

TEST(WordPiece, FoldsAndCleansAsTheReferenceDoes) {
  const NamedPieces cut = word_pieces();
  EXPECT_EQ(cut("CAFÉ cafe\u0301 Й 하 Σ"), "cafe cafe и ᄒ ##ᅡ σ");
  EXPECT_EQ(word_pieces(false)("Café CAFE"), "Café [UNK]");
  EXPECT_EQ(cut("a\u00a0b\ta\u3000b"), "a b a b");
  EXPECT_EQ(cut("a\u200bb\va\xff\xc3 \x01"), "a ##b ##a");
  EXPECT_EQ(cut("a[SEP]b aCOVIDb [sep]"), "a [SEP] b a covid b [UNK] [UNK] [UNK]");
  EXPECT_EQ(cut(""), "");
}

TEST(WordPiece, KnowsWhereEachTokenBegins) {
  std::vector<std::uint32_t> begins;
  for (const ModelToken& token : word_pieces().tokenizer.tokenize(" Café[SEP] unÀ,中")) begins.push_back(token.begin);
  EXPECT_THAT(begins, ElementsAre(1, 6, 12, 14, 16, 17));
}

/// Its map makes "A" of U+0001 and drops U+0002. Their units are at 1 and 2, with their values at 3 and 4.
constexpr std::string_view kUnigramJson = R"({
  "added_tokens": [{"id": 0, "content": "<s>"}],
  "normalizer": {"type": "Precompiled", "precompiled_charsmap": "FAAAAAAAAAABCQAAAhkAAAAAAIACAACAQQAA"},
  "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace"}]},
  "post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["<s>", 0]},
  "model": {"type": "Unigram", "unk_id": 1, "vocab": [["<s>", 0], ["<unk>", 0], ["▁", -1], ["▁a", -2], ["▁ab", -3],
    ["b", -2], ["c", -5], ["bc", -4], ["A", -2], ["é", -2]]}})";

TEST(Unigram, TakesThePiecesWithTheHighestSum) {
  const NamedPieces cut{split("<s> <unk> ▁ ▁a ▁ab b c bc A é"), tokenizer_of(std::string(kUnigramJson))};
  EXPECT_EQ(cut("ab abc"), "▁ab ▁a bc");  // −6, where the longest first would give −8
  EXPECT_EQ(cut(" b\u3000\n▁é "), "▁ b ▁ é");
  EXPECT_EQ(cut("a😀x\xff"
                "b x"),
            "▁a <unk> b ▁ <unk>");
  EXPECT_EQ(cut("a<s>a"), "▁a <s> ▁a");
  EXPECT_EQ(cut("\x01 a\x02"
                "b \x02"),
            "▁ A ▁ab");
}

TEST(Unigram, ReplacesAShortGraphemeWhole) {
  // The unit of "e" is at 101, and its value at 100.
  std::vector<std::uint32_t> units(103);
  units[0] = 102 * 4;
  units[1 + 'e'] = 'e' | 0x100 | (1 << 10);
  const std::string bytes = std::string(reinterpret_cast<const char*>(units.data()), 4 * units.size()) + "E";
  const Unigram pieces(CharacterMap::read(bytes).value(), 0);
  EXPECT_EQ(pieces.normalize("e\u0301 e\u0301\u0301\u0301").bytes, "E E\u0301\u0301\u0301");
  EXPECT_FALSE(CharacterMap::read(bytes.substr(0, 400)));
}

TEST(TokenizerFile, RefusesWhatItCannotFollow) {
  for (const auto& [from, to, message] :
       std::vector<std::array<std::string, 3>>{{"Unigram", "BPE", "the tokenizer"},
                                               {"Precompiled", "NFKD", "the normalizer"},
                                               {"Metaspace", "ByteLevel", "the pre_tokenizer"},
                                               {"FAAA", "F*AA", "the file is damaged"},
                                               {R"("unk_id": 1)", R"("unk_id": 100)", "it has more tokens"},
                                               {R"(["b", -2])", R"(["b"])", "the file is damaged"}}) {
    std::string json(kUnigramJson);
    json.replace(json.find(from), from.size(), to);
    EXPECT_THAT(message_of<InputError>([&] { tokenizer_of(json); }), HasSubstr("tokenizer.json: " + message));
  }
}

std::vector<std::string> chosen_passages(const std::string& text, const PassageLimits& limits) {
  std::vector<std::string> passages;
  for (const Range bytes : choose_passages(text, word_pieces().tokenizer, limits))
    passages.push_back(text.substr(bytes.begin, bytes.size()));
  return passages;
}

TEST(PassageChoice, CutsNearlyEvenlyAtSentencesOrElseWords) {
  const PassageLimits limits{.whole = 10, .passage = 8, .passages = 4};
  EXPECT_THAT(chosen_passages(" a a a a a a a a a a\n", limits), ElementsAre(" a a a a a a a a a a\n"));
  EXPECT_THAT(chosen_passages("a a a a a a b b b b b b", limits), ElementsAre("a a a a a a ", "b b b b b b"));
  EXPECT_THAT(chosen_passages("a a a a. b b b b b b b", limits), ElementsAre("a a a a. ", "b b b b b b b"));
  EXPECT_THAT(chosen_passages("aaaa aaaa bbbb", limits), ElementsAre("aaaa ", "aaaa bbbb"));
  EXPECT_THAT(chosen_passages("中中中中。文文文文文文文", limits), ElementsAre("中中中中。", "文文文文文文文"));
  EXPECT_THAT(chosen_passages("a" + std::string(5000, ' ') + "b", limits), testing::SizeIs(1));
  EXPECT_THAT(chosen_passages(" \n", limits), ElementsAre());
}

TEST(PassageChoice, SamplesAHugeTextAndReadsLittleOfIt) {
  struct Counting : Subwords {
    std::unique_ptr<const Subwords> inner = word_pieces().tokenizer.subwords;
    mutable std::size_t bytes = 0;

    [[nodiscard]] NormalText normalize(std::string_view text) const override {
      bytes += text.size();
      return inner->normalize(text);
    }
    void cut(std::string_view word, std::vector<ModelToken>& tokens) const override { inner->cut(word, tokens); }
  };
  const ModelTokenizer tokenizer{.subwords = std::make_unique<Counting>()};
  const std::string sentence = "unable, café. ";  // 5 tokens
  std::string text = sentence;
  while (text.size() < 4'000'000) text += text;

  const std::vector<Range> passages = choose_passages(text, tokenizer, {.whole = 32, .passage = 32, .passages = 5});
  ASSERT_EQ(passages.size(), 5);
  EXPECT_EQ(passages[0].begin, 0);
  for (std::size_t i = 1; i < 5; ++i) {
    EXPECT_NEAR(passages[i].begin, static_cast<double>(text.size() * (i - 1)) / 4, 100);
    EXPECT_EQ(passages[i].begin % sentence.size(), 0);
    EXPECT_EQ(passages[i].size(), 6 * sentence.size());
  }
  EXPECT_LT(dynamic_cast<const Counting&>(*tokenizer.subwords).bytes, 10'000);
}

}  // namespace
}  // namespace topicsmith::test
