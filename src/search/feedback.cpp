#include "topicsmith/search/feedback.h"

#include <cmath>

#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

constexpr std::size_t kFeedbackDocuments = 5;
constexpr std::size_t kFeedbackTerms = 64;
constexpr std::size_t kSubjectDocuments = 20;  // topics are broad, so later hits still have the right ones

/// Gives them weights that sum to `total`, and fall with the rank r as r^−`decay`.
void add_examples(std::span<const std::size_t> documents, double total, double decay,
                  std::vector<ScoredDocument>& examples) {
  double sum = 0;
  for (std::size_t i = 0; i < documents.size(); ++i)
    sum += examples.emplace_back(ScoredDocument{documents[i], std::pow(i + 1, -decay)}).score;
  for (ScoredDocument& example : std::span(examples).last(documents.size())) example.score *= total / sum;
}

std::vector<float> mean_shares(const TopicIndex& index, std::span<const std::size_t> documents) {
  std::vector<float> mean(index.subjects());
  std::vector<float> shares;
  for (const std::size_t document : documents) {
    index.subject_shares(document, shares);
    add_vector(shares, ratio(1, documents.size()), mean);
  }
  return mean;
}

std::vector<float> activity(const TopicIndex& index, std::span<const Topic> topics, std::span<const std::size_t> liked,
                            std::span<const std::size_t> unliked) {
  double mass = 0;
  for (const Topic& topic : topics.first(index.subjects())) mass += topic.mass;
  const std::vector<float> against = mean_shares(index, unliked);
  std::vector<float> active = mean_shares(index, liked);
  for (std::size_t t = 0; t < active.size(); ++t)
    active[t] = static_cast<float>(ratio(active[t], active[t] + 4 * ratio(topics[t].mass, mass) + against[t]));
  return active;
}

}  // namespace

Feedback gather_feedback(const IndexedCorpus& indexed, std::vector<ScoredDocument> hits,
                         std::span<const std::size_t> relevant, std::span<const std::size_t> irrelevant) {
  std::vector<std::size_t> liked(relevant.begin(), relevant.end());
  std::vector<ScoredDocument> examples;
  add_examples(relevant, 1, 0, examples);
  if (relevant.empty()) {
    keep_best(hits, kSubjectDocuments);
    for (const ScoredDocument& hit : hits) liked.push_back(hit.document);
    add_examples(std::span(liked).first(std::min(liked.size(), kFeedbackDocuments)), 1, 1.5, examples);
  }
  add_examples(irrelevant, -1, 0, examples);

  Feedback feedback;
  for (const auto [document, weight] : examples) {
    for (const auto [token, own] : telling_words(indexed, document, kFeedbackTerms))
      feedback.words.push_back({token, static_cast<float>(weight * own * indexed.words.weights().telling(token))});
    add_vector(centred(whole_vector(indexed.corpus[document].vectors()), indexed.corpus), weight, feedback.vector);
  }
  for (std::size_t level = 0; level < indexed.topics.size(); ++level)
    feedback.active.push_back(activity(indexed.topics[level], indexed.model.levels[level].topics, liked, irrelevant));
  return feedback;
}

std::vector<TokenCount> telling_words(const IndexedCorpus& indexed, std::size_t document, std::size_t count) {
  std::vector<TokenCount> cells;
  indexed.corpus[document].all_counts(cells);
  for (auto& [token, weight] : cells) weight = damp_quickly(weight) * indexed.words.weights().telling(token);
  std::erase_if(cells, [](const TokenCount& cell) { return cell.count <= 0; });
  if (cells.size() > count) {
    std::ranges::nth_element(cells, cells.begin() + static_cast<std::ptrdiff_t>(count), [](TokenCount a, TokenCount b) {
      return a.count != b.count ? a.count > b.count : a.token < b.token;
    });
    cells.resize(count);
  }
  double squares = 0;
  for (const TokenCount& cell : cells) squares += double{cell.count} * cell.count;
  const double norm = std::sqrt(squares);
  for (TokenCount& cell : cells) cell.count = static_cast<float>(cell.count / norm);
  return cells;
}

}  // namespace topicsmith
