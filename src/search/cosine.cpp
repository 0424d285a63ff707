#include "topicsmith/search/cosine.h"

#include <algorithm>
#include <cmath>

namespace topicsmith {
namespace {

void keep_best(std::vector<ScoredDocument>& scored, std::size_t count) {
  const auto end = scored.begin() + static_cast<std::ptrdiff_t>(std::min(count, scored.size()));
  std::ranges::partial_sort(scored, end, [](const ScoredDocument& a, const ScoredDocument& b) {
    return a.score != b.score ? a.score > b.score : a.document < b.document;
  });
  scored.erase(end, scored.end());
}

}  // namespace

std::vector<double> subject_direction(std::span<const float> theta, std::span<const Topic> topics) {
  std::vector<double> direction(theta.size());
  double squares = 0;
  for (std::size_t t = 0; t < theta.size(); ++t) {
    direction[t] = topics[t].background ? 0 : theta[t];
    squares += direction[t] * direction[t];
  }
  for (double& value : direction) value = ratio(value, std::sqrt(squares));
  return direction;
}

std::vector<ScoredDocument> rank_by_cosine(const TopicIndex& index, std::span<const Topic> topics,
                                           std::span<const double> query, std::size_t count,
                                           std::optional<std::size_t> excluded, const Context& context) {
  constexpr std::size_t kGrain = 4096;
  constexpr double kNoise = 1e-3;  // EM leaves traces of every topic
  std::vector<double> is_subject;
  for (const Topic& topic : topics) is_subject.push_back(topic.background ? 0 : 1);

  std::vector<std::vector<ScoredDocument>> pieces((index.size() + kGrain - 1) / kGrain);
  parallel_for(context, {0, index.size()}, kGrain, [&](Range documents) {
    std::vector<ScoredDocument> scored;
    for (std::size_t document = documents.begin; document < documents.end; ++document) {
      if (document == excluded || index.is_empty(document)) continue;
      const std::span<const float> theta = index.theta(document);
      double product = 0;
      double squares = 0;
      for (std::size_t t = 0; t < theta.size(); ++t) {
        product += query[t] * theta[t];
        squares += is_subject[t] * theta[t] * theta[t];
      }
      if (product > kNoise * std::sqrt(squares)) {
        scored.push_back({document, std::min(1.0, product / std::sqrt(squares))});
      }
    }
    keep_best(scored, count);
    pieces[documents.begin / kGrain].assign(scored.begin(), scored.end());
  });
  std::vector<ScoredDocument> best;
  for (const auto& piece : pieces) best.insert(best.end(), piece.begin(), piece.end());
  keep_best(best, count);
  return best;
}

}  // namespace topicsmith
