#include "topicsmith/search/topic_search.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

/// Bounds on a score that rises with the similarity at one level, from the inverted index.
class LevelBounds {
 public:
  LevelBounds(const LevelQuery& level, Similarity measure)
      : measure_(measure), topics_(level.shares.size()), norms_(level.index->norms()) {
    const bool is_cosine = measure == Similarity::kCosine;
    const auto scale = static_cast<float>(is_cosine ? ratio(1, std::sqrt(dot(level.shares, level.shares))) : 1);
    const float floor = TopicIndex::floor(topics_);
    float largest_skipped = 0;
    for (std::size_t t = 0; t < topics_; ++t) {
      const float share = level.shares[t] * scale;
      if (is_cosine && share < kLeastShare) {
        largest_skipped = std::max(largest_skipped, share);  // a document's shares sum to 1, so this bounds them all
      } else if (share > 0) {
        slack_ += shared_term(measure, share, floor, topics_);
        lists_.emplace_back(share, level.index->postings(t));
      }
    }
    slack_ += largest_skipped;
  }

  void read(Range tile) {
    first_ = tile.begin;
    sums_.assign(tile.size(), 0);
    for (auto& [share, rest] : lists_) {
      std::size_t used = 0;
      const float weight = share;
      for (const auto [document, own] : rest) {
        if (document >= tile.end) break;
        sums_[document - tile.begin] +=
            measure_ == Similarity::kCosine ? weight * own : shared_term(measure_, weight, own, topics_);
        ++used;
      }
      rest = rest.subspan(used);
    }
  }

  /// For a document of the tile. Returns false if it is empty.
  bool add(std::size_t document, float& low, float& high) const {
    const float norm = norms_[document];
    if (norm == 0) return false;
    const float scale = measure_ == Similarity::kCosine ? 1 / norm : 1;
    const float sum = sums_[document - first_] * scale - (measure_ == Similarity::kEuclidean ? norm * norm : 0);
    low += sum;
    high += sum + slack_ * scale;
    return true;
  }

 private:
  static constexpr float kLeastShare = 0.01F;

  Similarity measure_;
  std::size_t topics_;
  std::span<const float> norms_;
  std::vector<std::pair<float, std::span<const Posting>>> lists_;
  float slack_ = 0;  // the most that the shares outside the index can add
  std::size_t first_ = 0;
  std::vector<float> sums_;
};

/// Adds the documents' similarities at one level to their scores.
void add_similarities(const LevelQuery& level, Similarity measure, std::span<ScoredDocument> found,
                      const Context& context) {
  const double norm = std::sqrt(dot(level.shares, level.shares));
  constexpr std::size_t kManyTopics = 64;  // with fewer, a row in full is as quick
  const bool by_entries = measure == Similarity::kCosine && level.shares.size() >= kManyTopics;
  ThetaEntries own;
  for (ScoredDocument& hit : found) {
    context.check();
    level.index->subject_shares(hit.document, own);
    hit.score += by_entries ? std::min(1.0, ratio(dot(own, level.shares), norm * norm_of(own)))
                            : similarity(measure, level.shares, theta_in_full(own, level.shares.size()));
  }
}

std::vector<ScoredDocument> rescore(std::vector<ScoredDocument> found, std::span<const LevelQuery> levels,
                                    Similarity measure, std::size_t count, const Context& context) {
  constexpr double kNoise = 1e-3;  // EM leaves traces of every topic
  for (ScoredDocument& hit : found) hit.score = 0;
  for (const LevelQuery& level : levels) add_similarities(level, measure, found, context);
  for (ScoredDocument& hit : found) hit.score = ratio(hit.score, levels.size());
  if (measure == Similarity::kCosine)
    std::erase_if(found, [](const ScoredDocument& hit) { return hit.score < kNoise; });
  keep_best(found, count);
  return found;
}

}  // namespace

std::vector<ScoredDocument> search_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                          const DocumentSet& open, const Context& context) {
  constexpr float kRounding = 1e-4F;
  std::vector<LevelBounds> bounds;
  for (const LevelQuery& level : levels) bounds.emplace_back(level, measure);
  TopDocuments top(count, std::numeric_limits<float>::lowest());  // by their lower bounds
  std::vector<ScoredDocument> within_reach;                       // with their upper ones
  for_each_tile(open.size(), context, [&](Range tile) {
    for (LevelBounds& level : bounds) level.read(tile);
    open.for_each(tile, [&](std::size_t document) {
      float low = 0;
      float high = kRounding;
      for (const LevelBounds& level : bounds) {
        if (!level.add(document, low, high)) return;
      }
      if (high >= top.floor()) within_reach.push_back({document, high});
      if (low > top.floor()) top.offer(document, low);
    });
  });
  const std::vector<ScoredDocument> surest = top.take();
  std::erase_if(within_reach, [&](const ScoredDocument& hit) { return hit.score < surest.back().score; });
  return rescore(std::move(within_reach), levels, measure, count, context);
}

}  // namespace topicsmith
