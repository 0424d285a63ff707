#include "topicsmith/model/vector_order.h"

#include <unordered_map>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

bool vectors_seem_shuffled(const Corpus& corpus, const Vocabulary& vocabulary) {
  const std::vector<std::size_t> sample = spread_sample(corpus.size(), 2000);
  Matrix<float> vectors(sample.size(), corpus.dimensions());
  std::unordered_map<TokenId, std::size_t> last_holder;
  std::size_t pairs = 0;
  std::size_t nearer = 0;
  std::vector<std::size_t> earlier;
  for (const std::size_t i : shuffled_numbers(sample.size(), 1)) {
    const Document document = corpus[sample[i]];
    if (document.vectors().empty()) continue;
    document.vectors().mean(vectors[i]);
    std::optional<std::pair<std::uint64_t, std::size_t>> rarest;  // a word's df, and an earlier document with it
    for (const TokenCount& cell : document.counts()) {
      const auto [holder, is_first] = last_holder.try_emplace(cell.token, i);
      const std::pair found(vocabulary[cell.token].df, std::exchange(holder->second, i));
      if (!is_first && 5 * found.first < corpus.size()) rarest = std::min(rarest.value_or(found), found);
    }
    if (rarest) {
      ++pairs;
      if (dot(vectors[i], vectors[rarest->second]) > dot(vectors[i], vectors[earlier.back()])) ++nearer;
    }
    earlier.push_back(i);
  }
  return pairs >= 200 && ratio(nearer, pairs) < 0.57;  // by chance it is a half
}

}  // namespace topicsmith
