#include "topicsmith/search/lone_words.h"

#include <algorithm>
#include <map>

namespace topicsmith {

std::vector<TokenId> find_lone_words(const ModelledCorpus& source) {
  constexpr std::size_t kLongestReply = 3;
  const Range words = source.model.dictionary.rows(0);
  std::vector<std::size_t> texts(words.size());  // that have each word
  std::map<std::vector<TokenId>, std::size_t> replies;
  std::vector<TokenCount> cells;
  std::vector<TokenId> own;
  // Appended documents take no part, or they would change the topics of other texts.
  for (std::size_t d = 0; d < std::min<std::size_t>(source.corpus.size(), source.model.documents); ++d) {
    source.corpus[d].all_counts(cells);
    own.clear();
    for (const TokenCount& cell : cells) {
      if (const auto row = source.rows[cell.token]; row && words.contains(*row)) own.push_back(*row);
    }
    for (const TokenId row : own) ++texts[row];
    if (own.size() > kLongestReply) continue;
    std::ranges::sort(own);
    ++replies[own];
  }
  std::vector<TokenId> lone;
  for (const auto& [reply, copies] : replies) {
    for (const TokenId row : reply) {
      if (copies > 1 && 3 * copies >= 2 * texts[row]) lone.push_back(row);
    }
  }
  std::ranges::sort(lone);
  return lone;
}

}  // namespace topicsmith
