#include "topicsmith/corpus/vocabulary.h"

#include <fmt/core.h>

#include <tuple>

#include "support/files.h"
#include "topicsmith/corpus/token_rows.h"

namespace topicsmith::test {
namespace {

using PlainToken = std::tuple<ModalityId, std::string, std::string, double>;  // with its key, form and tf

/// A vocabulary beside a plain list that gets the same changes.
struct MirroredVocabulary {
  void change(Random& random, int times) {
    for (int i = 0; i < times; ++i) {
      const auto modality = static_cast<ModalityId>(random.below(2));
      const std::string key = fmt::format("{}{}", random.below(9) == 0 ? "Щ" : "w", random.below(400));
      const TokenId id = tokens.add(modality, key);
      if (id == plain.size()) plain.emplace_back(modality, key, "", 0);
      tokens.counts(id).add_document(2);
      std::get<3>(plain[id]) += 2;
      if (random.below(3) == 0) tokens.set_form(id, std::get<2>(plain[id]) = std::to_string(random.next()));
      if (random.below(10) > 0) continue;
      tokens.forget(id);
      plain[id] = {modality, "", "", 0};
    }
  }

  void expect_same() const {
    ASSERT_EQ(tokens.size(), plain.size());
    std::vector<TokenId> capitals;
    double total = 0;
    for (TokenId id = 0; id < plain.size(); ++id) {
      const Token token = tokens[id];
      EXPECT_EQ(PlainToken(token.modality, token.key, token.form, token.tf), plain[id]);
      EXPECT_EQ(tokens.find(token.modality, token.key), token.key.empty() ? std::nullopt : std::optional(id));
      if (token.key.starts_with("Щ")) capitals.push_back(id);
      total += token.modality == 1 ? token.tf : 0;
    }
    EXPECT_EQ(tokens.with_capitals(), capitals);
    EXPECT_EQ(tokens.extents().at(1).tf, total);
  }

  Vocabulary tokens;
  std::vector<PlainToken> plain;
};

TEST(Vocabulary, IsAPlainListThroughCopiesFilesAndChanges) {
  const TemporaryFolder whole;
  const TemporaryFolder changes;
  Random random(1);
  MirroredVocabulary first;
  for (const char* name : {"text", "tags"}) first.tokens.add_modality(name);
  first.change(random, 600);
  first.tokens.save(whole.path());
  const MirroredVocabulary loaded{Vocabulary::load(whole.path()), first.plain};
  MirroredVocabulary second = loaded;
  second.change(random, 300);
  second.tokens.save_changes(changes.path(), second.tokens.changed_since(whole.path()));
  const MirroredVocabulary reloaded{Vocabulary::load(whole.path(), changes.path()), second.plain};
  MirroredVocabulary third = second;
  third.change(random, 300);

  std::filesystem::remove(whole / "token-slots");  // as in format 2
  const MirroredVocabulary older{Vocabulary::load(whole.path()), first.plain};
  for (const MirroredVocabulary& each : {first, loaded, second, reloaded, third, older}) each.expect_same();
  EXPECT_EQ(loaded.tokens.saved_in(), whole.path());
  EXPECT_EQ(second.tokens.saved_in(), std::nullopt);

  const Dictionary dictionary(first.tokens, {.modalities = {1, 1}});
  const TokenRows rows(dictionary, third.tokens);
  const std::vector<std::optional<TokenId>> expected = dictionary.rows_of(third.tokens);
  for (std::size_t i = 0; i < 2 * rows.size(); ++i) EXPECT_EQ(rows[i / 2], expected[i / 2]);
}

}  // namespace
}  // namespace topicsmith::test
