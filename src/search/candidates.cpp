#include "topicsmith/search/candidates.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

/// θ^⅜. Returns its norm.
double take_root(ThetaEntries& shares) {
  for (ThetaEntry& entry : shares) {
    const float fourth_root = std::sqrt(std::sqrt(entry.weight));
    entry.weight = fourth_root * std::sqrt(fourth_root);
  }
  return norm_of(shares);
}

/// `score` gets a level and a document's θ over its subject topics, which need not sum to 1.
std::vector<double> mean_over_levels(std::span<const std::vector<ThetaEntries>> levels, const auto& score) {
  std::vector<double> scores(levels.front().size());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += ratio(score(level, levels[level][i]), levels.size());
  }
  return scores;
}

void prefetch_document(const IndexedCorpus& indexed, std::size_t document) {
  const auto fetch = [](std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 1024); at += 64) __builtin_prefetch(&bytes[at]);
  };
  indexed.corpus[document].prefetch_tokens();
  fetch(std::as_bytes(indexed.corpus[document].vectors().values));
}

}  // namespace

// Candidates lie far apart, so each one's data is asked for a few turns before it is read. In a new process each also
// costs page faults, which threads can share.
Candidates::Candidates(const IndexedCorpus& indexed, std::span<const ScoredDocument> found, const Context& context)
    : indexed_(indexed),
      documents_(found.size()),
      counts_(found.size()),
      sequences_(found.size()),
      vectors_(found.size()),
      thetas_(indexed.topics.size(), std::vector<ThetaEntries>(found.size())) {
  constexpr std::size_t kAhead = 4;
  parallel_for(context, {0, found.size()}, 128, [&](Range piece) {
    ThetaEntries theta;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      if (i + kAhead < piece.end) prefetch_document(indexed, found[i + kAhead].document);
      const Document document = indexed.corpus[documents_[i] = found[i].document];
      document.all_counts(counts_[i]);
      sequences_[i] = document.sequence();
      vectors_[i] = document.vectors();
      for (std::size_t level = 0; level < thetas_.size(); ++level) {
        const TopicIndex& index = indexed.topics[level];
        if (index.is_empty(documents_[i])) continue;
        index.read(documents_[i], theta);
        keep_subjects(theta, index.subjects());
        thetas_[level][i] = theta;
      }
    }
  });
}

std::vector<double> Candidates::score_words(std::span<const TokenCount> weights) const {
  const WeightedTerms terms(weights);
  std::vector<double> scores;
  for (std::size_t i = 0; i < size(); ++i)
    scores.push_back(terms.score(WordModel::kTfIdf, counts_[i], indexed_.words.document(documents_[i])));
  return scores;
}

std::vector<double> Candidates::score_topics(std::span<const std::vector<float>> shares) const {
  std::vector<std::vector<float>> asked(shares.size());
  std::vector<double> norms;
  ThetaEntries roots;
  for (std::size_t level = 0; level < shares.size(); ++level) {
    roots = entries_of(shares[level]);
    norms.push_back(take_root(roots));
    asked[level] = theta_in_full(roots, shares[level].size());
  }
  return mean_over_levels(thetas_, [&](std::size_t level, const ThetaEntries& theta) {
    const double norm = take_root(roots = theta);
    return ratio(dot(roots, asked[level]), norms[level] * norm);
  });
}

std::vector<double> Candidates::share_in(std::span<const std::vector<float>> active) const {
  return mean_over_levels(thetas_, [&](std::size_t level, const ThetaEntries& theta) {
    return ratio(dot(theta, active[level]), sum_of(theta));
  });
}

std::vector<double> Candidates::score_vectors(std::span<const float> vector) const {
  const double average = dot(vector, mean_vector(indexed_.corpus));
  std::vector<double> scores(vectors_.size());
  std::ranges::transform(vectors_, scores.begin(),
                         [&](VectorsView own) { return own.empty() ? 0 : closeness(vector, own) - average; });
  return scores;
}

}  // namespace topicsmith
