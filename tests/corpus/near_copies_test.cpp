#include "support/corpora.h"
#include "topicsmith/corpus/copies.h"

namespace topicsmith::test {
namespace {

using NearCopiesTest = WorkspaceTest;

// Each odd text has the first part of the one before. With 4 in 5 of its runs, one of the four MinHashes agrees for
// 1 − (1/3)⁴ = 99% of the pairs, and the signs must not turn those away.
TEST_F(NearCopiesTest, AreFoundUpToTheLimitAndNotBeyond) {
  constexpr std::size_t kPairs = 120;
  constexpr std::size_t kTokens = 102;
  std::string lines;
  for (std::size_t d = 0; d < 2 * kPairs; ++d) {
    const std::size_t shared = d < 200 ? 82 : 81;
    lines += fmt::format("d{} |text", d);
    for (std::size_t i = 0; i < kTokens; ++i) lines += fmt::format(" w{}_{}", i < shared ? d - d % 2 : d, i);
    lines += '\n';
  }
  const StoredCorpus corpus = imported(input("a.vw", lines));
  const auto originals = find_originals(corpus.documents, hash_tokens(corpus.vocabulary), Boilerplate(), true, {});
  std::array<std::size_t, 2> joined{};
  for (std::size_t d = 0; d < originals.size(); ++d) {
    ASSERT_EQ(originals[d] / 2, d / 2);
    if (originals[d] != d) ++joined.at(d / 200);
  }
  EXPECT_GE(joined[0], 96U);
  EXPECT_EQ(joined[1], 0U);
}

}  // namespace
}  // namespace topicsmith::test
