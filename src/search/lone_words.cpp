#include "topicsmith/search/lone_words.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "topicsmith/base/key_index.h"

namespace topicsmith {
namespace {

/// Visits the first `most` known words of each text that the model was made for, in parallel. Appended documents take
/// no part, or they would change the topics of other texts.
void for_each_trained_text(const ModelledCorpus& source, std::size_t most, const Context& context,
                           FunctionRef<void(std::vector<TokenId>&)> visit) {
  const Range words = source.model.dictionary.rows(0);
  const std::size_t count = std::min<std::size_t>(source.corpus.size(), source.model.documents);
  for (std::size_t first = 0; first < count; first += kSweepDocuments) {
    parallel_for(context, {first, std::min(first + kSweepDocuments, count)}, 512, [&](Range piece) {
      std::vector<TokenCount> cells;
      std::vector<TokenId> own;
      for (std::size_t d = piece.begin; d < piece.end; ++d) {
        source.corpus[d].all_counts(cells);
        own.clear();
        for (auto cell = cells.begin(); cell != cells.end() && own.size() < most; ++cell) {
          if (const auto row = source.rows[cell->token]; row && words.contains(*row)) own.push_back(*row);
        }
        visit(own);
      }
    });
    source.corpus.release_counts();
  }
}

}  // namespace

std::vector<TokenId> find_lone_words(const ModelledCorpus& source, const Context& context) {
  constexpr std::size_t kLongestReply = 3;
  std::map<std::vector<TokenId>, std::size_t> replies;
  std::mutex adding;
  for_each_trained_text(source, kLongestReply + 1, context, [&](std::vector<TokenId>& own) {
    if (own.empty() || own.size() > kLongestReply) return;
    std::ranges::sort(own);
    const std::scoped_lock lock(adding);
    ++replies[own];
  });
  std::erase_if(replies, [](const auto& reply) { return reply.second == 1; });
  if (replies.empty()) return {};

  KeyIndex suspects(kLongestReply * replies.size());
  for (const auto& [reply, copies] : replies) {
    for (const TokenId row : reply) suspects.add(row);
  }
  std::vector<std::atomic<std::size_t>> texts(suspects.size());  // that have each
  for_each_trained_text(source, source.model.dictionary.size(), context, [&](const std::vector<TokenId>& own) {
    for (const TokenId row : own) {
      if (const auto suspect = suspects.find(row)) texts[*suspect].fetch_add(1, std::memory_order_relaxed);
    }
  });
  std::vector<TokenId> lone;
  for (const auto& [reply, copies] : replies) {
    for (const TokenId row : reply) {
      if (3 * copies >= 2 * texts[suspects.add(row)]) lone.push_back(row);
    }
  }
  std::ranges::sort(lone);
  return lone;
}

}  // namespace topicsmith
