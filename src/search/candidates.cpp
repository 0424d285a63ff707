#include "topicsmith/search/candidates.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

void append_level(std::span<const float> shares, std::vector<float>& levels) {
  levels.resize(levels.size() + shares.size());
  const std::span<float> direction = std::span(levels).last(shares.size());
  for (std::size_t t = 0; t < shares.size(); ++t) {
    const float fourth_root = std::sqrt(std::sqrt(shares[t]));
    direction[t] = fourth_root * std::sqrt(fourth_root);
  }
  const auto scale = static_cast<float>(ratio(1, std::sqrt(dot(direction, direction))));
  for (float& value : direction) value *= scale;
}

void prefetch_document(const IndexedCorpus& indexed, std::size_t document) {
  const auto fetch = [](std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 1024); at += 64) __builtin_prefetch(&bytes[at]);
  };
  fetch(std::as_bytes(indexed.corpus[document].counts()));
  fetch(std::as_bytes(indexed.corpus[document].sequence()));
  fetch(std::as_bytes(indexed.corpus[document].vectors().values));
  for (const TopicIndex& index : indexed.topics) fetch(std::as_bytes(index.theta(document)));
}

}  // namespace

std::vector<float> topic_direction(const Query& query) {
  std::vector<float> direction;
  for (const std::vector<float>& shares : query.topics) append_level(shares, direction);
  return direction;
}

std::vector<float> topic_direction(const IndexedCorpus& indexed, std::size_t document) {
  std::vector<float> direction;
  for (const TopicIndex& index : indexed.topics) {
    if (index.is_empty(document)) {
      direction.resize(direction.size() + index.subjects());
    } else {
      append_level(index.theta(document).first(index.subjects()), direction);  // its scale does not matter
    }
  }
  return direction;
}

// Candidates lie far apart, so each one's data is asked for a few turns before it is read.
Candidates::Candidates(const IndexedCorpus& indexed, std::span<const ScoredDocument> found, bool with_topics,
                       const Context& context)
    : indexed_(indexed) {
  constexpr std::size_t kAhead = 4;
  for (std::size_t i = 0; i < found.size(); ++i) {
    context.check();
    if (i + kAhead < found.size()) prefetch_document(indexed, found[i + kAhead].document);
    const Document document = indexed.corpus[documents_.emplace_back(found[i].document)];
    document.all_counts(counts_.emplace_back());
    sequences_.push_back(document.sequence());
    titles_.push_back(sequences_.back().first(std::min<std::size_t>(document.title_tokens(), 64)));
    vectors_.push_back(document.vectors());
    if (with_topics) directions_.push_back(topic_direction(indexed, found[i].document));
  }
}

std::vector<double> Candidates::score_words(WordModel model, std::span<const TokenCount> weights,
                                            std::span<const Literal> literals) const {
  const WeightedTerms terms(weights);
  std::vector<double> scores;
  std::vector<TokenCount> cells;
  for (std::size_t i = 0; i < documents_.size(); ++i) {
    std::span<const TokenCount> counts = counts_[i];
    if (model == WordModel::kBm25 && !titles_[i].empty()) {
      counts = cells = counts_[i];
      for (const TokenId token : titles_[i]) {
        if (terms[token] != 0) ++std::ranges::find(cells, token, &TokenCount::token)->count;
      }
    }
    const ByWordModel& about = indexed_.words.document(documents_[i]);
    scores.push_back(terms.score(model, counts, about) + literal_score(literals, documents_[i], about));
  }
  return scores;
}

std::vector<double> Candidates::weight_present(std::span<const TokenCount> weights) const {
  const WeightedTerms terms(weights);
  std::vector<double> sums(counts_.size());
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    for (const TokenCount& cell : counts_[i]) sums[i] += terms[cell.token];
  }
  return sums;
}

std::vector<double> Candidates::score_topics(std::span<const float> direction) const {
  std::vector<double> scores;
  for (const std::vector<float>& own : directions_)
    scores.push_back(ratio(dot(direction, own), indexed_.topics.size()));
  return scores;
}

std::vector<double> Candidates::score_vectors(std::span<const float> vector) const {
  const double average = dot(vector, mean_vector(indexed_.corpus));
  std::vector<double> scores(vectors_.size());
  std::ranges::transform(vectors_, scores.begin(),
                         [&](VectorsView own) { return own.empty() ? 0 : closeness(vector, own) - average; });
  return scores;
}

}  // namespace topicsmith
