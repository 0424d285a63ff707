#include "topicsmith/search/ranking.h"

#include <algorithm>

namespace topicsmith {
namespace {

constexpr auto is_better = [](const ScoredDocument& a, const ScoredDocument& b) {
  return a.score != b.score ? a.score > b.score : a.document < b.document;
};

}  // namespace

void for_each_tile(std::size_t documents, const Context& context, FunctionRef<void(Range)> visit) {
  constexpr std::size_t kTile = std::size_t{1} << 14;
  for (std::size_t first = 0; first < documents; first += kTile) {
    context.check();
    visit({first, std::min(first + kTile, documents)});
  }
}

std::span<ScoredDocument> bring_best_forward(std::span<ScoredDocument> scored, std::size_t count) {
  const std::span<ScoredDocument> best = scored.first(std::min(count, scored.size()));
  std::ranges::nth_element(scored, best.end(), is_better);
  std::ranges::sort(best, is_better);
  return best;
}

void keep_best(std::vector<ScoredDocument>& scored, std::size_t count) {
  scored.resize(bring_best_forward(scored, count).size());
}

void TopDocuments::offer(std::size_t document, float score) {
  best_.push_back({document, score});
  if (best_.size() < 2 * count_ + 64) return;
  std::ranges::nth_element(best_, best_.begin() + static_cast<std::ptrdiff_t>(count_), is_better);
  floor_ = static_cast<float>(best_[count_].score);
  best_.resize(count_);
}

std::vector<ScoredDocument> TopDocuments::take() {
  keep_best(best_, count_);
  return std::move(best_);
}

}  // namespace topicsmith
