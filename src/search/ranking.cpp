#include "topicsmith/search/ranking.h"

#include <algorithm>

namespace topicsmith {
namespace {

constexpr auto is_better = [](const ScoredDocument& a, const ScoredDocument& b) {
  return a.score != b.score ? a.score > b.score : a.document < b.document;
};

}  // namespace

void keep_best(std::vector<ScoredDocument>& scored, std::size_t count) {
  const auto end = scored.begin() + static_cast<std::ptrdiff_t>(std::min(count, scored.size()));
  std::ranges::nth_element(scored, end, is_better);
  scored.erase(end, scored.end());
  std::ranges::sort(scored, is_better);
}

std::vector<ScoredDocument> best_of(std::span<const float> scores, std::size_t count, float floor) {
  std::vector<ScoredDocument> best;
  for (std::size_t document = 0; document < scores.size(); ++document) {
    if (scores[document] <= floor) continue;
    best.push_back({document, scores[document]});
    if (best.size() < 2 * count + 64) continue;
    std::ranges::nth_element(best, best.begin() + static_cast<std::ptrdiff_t>(count), is_better);
    floor = static_cast<float>(best[count].score);
    best.resize(count);
  }
  keep_best(best, count);
  return best;
}

std::vector<ScoredDocument> all_from(std::span<const float> scores, float least) {
  std::vector<ScoredDocument> found;
  for (std::size_t document = 0; document < scores.size(); ++document) {
    if (scores[document] >= least) found.push_back({document, scores[document]});
  }
  return found;
}

}  // namespace topicsmith
