#include "topicsmith/search/topic_search.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

void bar_empty(std::span<const LevelQuery> levels, Accumulators& scores) {
  for (const LevelQuery& level : levels) {
    const std::span<const float> norms = level.index->norms();
    for (std::size_t d = 0; d < scores.size(); ++d) scores[d] = norms[d] == 0 ? kBarred : scores[d];
  }
}

/// Adds the shared terms that the index has, and returns the most that the others can add; for the cosine, times ‖d‖.
float accumulate(const LevelQuery& level, Similarity measure, Accumulators& scores, const Context& context) {
  const std::size_t topics = level.shares.size();
  const std::span<const float> norms = level.index->norms();
  const bool is_cosine = measure == Similarity::kCosine;
  const auto scale = static_cast<float>(is_cosine ? ratio(1, std::sqrt(dot(level.shares, level.shares))) : 1);
  const float floor = TopicIndex::floor(topics);
  float slack = 0;
  float largest_skipped = 0;
  for (std::size_t t = 0; t < topics; ++t) {
    context.check();
    const float share = level.shares[t] * scale;
    if (is_cosine && share < floor) {
      largest_skipped = std::max(largest_skipped, share);  // a document's shares sum to 1, so this bounds them all
      continue;
    }
    slack += shared_term(measure, share, floor, topics);
    if (is_cosine) {
      for (const auto [document, own] : level.index->postings(t)) scores[document] += share * own / norms[document];
    } else if (share > 0) {
      for (const auto [document, own] : level.index->postings(t))
        scores[document] += shared_term(measure, share, own, topics);
    }
  }
  if (measure == Similarity::kEuclidean) {
    for (std::size_t d = 0; d < scores.size(); ++d) scores[d] -= norms[d] * norms[d];
  }
  return slack + largest_skipped;
}

std::vector<ScoredDocument> rescore(std::vector<ScoredDocument> found, std::span<const LevelQuery> levels,
                                    Similarity measure, std::size_t count, const Context& context) {
  constexpr double kNoise = 1e-3;  // EM leaves traces of every topic
  std::vector<float> scratch;
  for (ScoredDocument& hit : found) {
    context.check();
    hit.score = topic_score(levels, measure, hit.document, scratch);
  }
  if (measure == Similarity::kCosine)
    std::erase_if(found, [](const ScoredDocument& hit) { return hit.score < kNoise; });
  keep_best(found, count);
  return found;
}

}  // namespace

double topic_score(std::span<const LevelQuery> levels, Similarity measure, std::size_t document,
                   std::vector<float>& scratch) {
  double sum = 0;
  for (const LevelQuery& level : levels) {
    level.index->subject_shares(document, scratch);
    sum += similarity(measure, level.shares, scratch);
  }
  return ratio(sum, levels.size());
}

std::vector<ScoredDocument> scan_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                        const Accumulators& scores, const Context& context) {
  Accumulators open = scores;
  bar_empty(levels, open);
  return rescore(all_from(open, 0), levels, measure, count, context);
}

std::vector<ScoredDocument> search_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                          Accumulators scores, const Context& context) {
  constexpr float kRounding = 1e-4F;
  bar_empty(levels, scores);
  std::vector<float> slack(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) slack[i] = accumulate(levels[i], measure, scores, context);
  const std::vector<ScoredDocument> leaders = best_of(scores, count, kBarred);
  if (leaders.empty()) return {};
  // The sums are lower bounds, and now become upper ones.
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::span<const float> norms = levels[i].index->norms();
    for (std::size_t d = 0; d < scores.size(); ++d)
      scores[d] += slack[i] / (measure == Similarity::kCosine ? norms[d] + 1e-30F : 1);
  }
  return rescore(all_from(scores, static_cast<float>(leaders.back().score) - kRounding), levels, measure, count,
                 context);
}

}  // namespace topicsmith
