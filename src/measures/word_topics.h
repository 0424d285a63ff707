#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/model/phi.h"

namespace topicsmith {

/// How each word of the main modality relates to the topics.
struct WordTopics {
  /// With `by_topic`, a word's vector is p(t|w) ∝ φ_wt · prior_t, where no priors means equal ones. Otherwise it is
  /// φ_w. Without `in_full`, a sparse Φ is not copied to `vectors`, which is enough for the labels and margins.
  WordTopics(Phi phi, std::size_t words, bool by_topic, std::span<const double> priors = {}, bool in_full = true);

  /// False for a word outside the model, or with no weight in any topic.
  [[nodiscard]] bool knows(std::uint32_t word) const { return word < largest.size() && largest[word] > 0; }
  /// x(t) − max_{s≠t} x(s).
  [[nodiscard]] double margin(std::uint32_t word, std::size_t topic) const {
    return labels[word] == topic ? double{largest[word]} - second[word] : double{entry(word, topic)} - largest[word];
  }

  Matrix<float> vectors;              // words × topics, or no rows
  std::vector<std::uint32_t> labels;  // the topic of the largest entry; the first, if several tie
  std::vector<float> largest;
  std::vector<float> second;

 private:
  void label_by_leading_topics(bool by_topic);
  [[nodiscard]] float entry(std::uint32_t word, std::size_t topic) const {
    if (vectors.rows() > 0) return vectors[word][topic];
    return static_cast<float>(phi_.sparse()->at(word, topic) * priors_[topic] * scales_[word]);
  }

  Phi phi_;
  std::vector<float> priors_;
  std::vector<double> scales_;  // by word: what its vector was multiplied by to sum to 1
};

}  // namespace topicsmith
