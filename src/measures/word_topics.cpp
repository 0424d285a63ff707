#include "topicsmith/measures/word_topics.h"

#include <algorithm>

#include "topicsmith/model/algebra.h"

namespace topicsmith {

WordTopics::WordTopics(MatrixView<const float> phi, std::size_t words, bool by_topic, std::span<const double> priors)
    : vectors(phi.slice(0, words)), labels(words), largest(words), second(words) {
  for (std::size_t w = 0; w < words; ++w) {
    const std::span<float> x = vectors[w];
    for (std::size_t t = 0; t < priors.size(); ++t) x[t] *= static_cast<float>(priors[t]);
    if (by_topic) normalize(x);
    labels[w] = static_cast<std::uint32_t>(std::ranges::max_element(x) - x.begin());
    largest[w] = x[labels[w]];
    for (std::size_t t = 0; t < x.size(); ++t) second[w] = std::max(second[w], t == labels[w] ? 0 : x[t]);
  }
}

}  // namespace topicsmith
