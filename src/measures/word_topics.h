#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/parallel.h"

namespace topicsmith {

/// How each word of the main modality relates to the topics.
struct WordTopics {
  /// With `by_topic`, a word's vector is p(t|w) ∝ φ_wt · prior_t, where no priors means equal ones. Otherwise it is
  /// φ_w.
  WordTopics(MatrixView<const float> phi, std::size_t words, bool by_topic, std::span<const double> priors = {});

  /// False for a word outside the model, or with no weight in any topic.
  [[nodiscard]] bool knows(std::uint32_t word) const { return word < largest.size() && largest[word] > 0; }
  /// x(t) − max_{s≠t} x(s).
  [[nodiscard]] double margin(std::uint32_t word, std::size_t topic) const {
    return labels[word] == topic ? double{largest[word]} - second[word] : double{vectors[word][topic]} - largest[word];
  }

  Matrix<float> vectors;
  std::vector<std::uint32_t> labels;  // the topic of the largest entry; the first, if several tie
  std::vector<float> largest;
  std::vector<float> second;
};

}  // namespace topicsmith
