#include "topicsmith/measures/word_topics.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/algebra.h"

namespace topicsmith {

WordTopics::WordTopics(Phi phi, std::size_t words, bool by_topic, std::span<const double> priors, bool in_full)
    : labels(words), largest(words), second(words), phi_(std::move(phi)), priors_(phi_.columns, 1), scales_(words, 1) {
  std::ranges::copy(priors, priors_.begin());
  if (phi_.sparse() != nullptr && in_full) require_room_in_full(phi_.columns, words);
  vectors = Matrix<float>(in_full || phi_.sparse() == nullptr ? words : 0, phi_.columns);
  PhiReader reader(phi_);
  std::vector<float> x(phi_.columns);
  for (std::size_t w = 0; w < words; ++w) {
    std::ranges::transform(reader[w], priors_, x.begin(), std::multiplies());
    if (by_topic) scales_[w] = ratio(1, normalize(x));
    if (vectors.rows() > 0) std::ranges::copy(x, vectors[w].begin());
    labels[w] = static_cast<std::uint32_t>(std::ranges::max_element(x) - x.begin());
    largest[w] = x[labels[w]];
    for (std::size_t t = 0; t < x.size(); ++t) second[w] = std::max(second[w], t == labels[w] ? 0 : x[t]);
  }
}

}  // namespace topicsmith
