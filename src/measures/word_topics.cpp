#include "topicsmith/measures/word_topics.h"

#include <algorithm>
#include <utility>

#include "topicsmith/measures/leading_topics.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

WordTopics::WordTopics(Phi phi, std::size_t words, bool by_topic, std::span<const double> priors, bool in_full)
    : labels(words), largest(words), second(words), phi_(std::move(phi)), priors_(phi_.columns, 1), scales_(words, 1) {
  std::ranges::copy(priors, priors_.begin());
  if (phi_.sparse() != nullptr && in_full) require_room_in_full(phi_.columns, words);
  vectors = Matrix<float>(in_full || phi_.sparse() == nullptr ? words : 0, phi_.columns);
  if (vectors.rows() == 0 && phi_.sparse() != nullptr) {
    label_by_leading_topics(by_topic);
    return;
  }
  PhiReader reader(phi_);
  std::vector<float> x(phi_.columns);
  for (std::size_t w = 0; w < words; ++w) {
    std::ranges::transform(reader[w], priors_, x.begin(), std::multiplies());
    if (by_topic) scales_[w] = ratio(1, normalize(x));
    std::ranges::copy(x, vectors[w].begin());
    labels[w] = static_cast<std::uint32_t>(std::ranges::max_element(x) - x.begin());
    largest[w] = x[labels[w]];
    for (std::size_t t = 0; t < x.size(); ++t) second[w] = std::max(second[w], t == labels[w] ? 0 : x[t]);
  }
}

void WordTopics::label_by_leading_topics(bool by_topic) {
  const LeadingTopics leading(*phi_.sparse(), {priors_.begin(), priors_.end()}, 2);
  parallel_for({}, {0, labels.size()}, 4096, [&](Range words) {
    std::vector<ThetaEntry> row;
    for (auto w = static_cast<TokenId>(words.begin); w < words.end; ++w) {
      const double total = leading.read(w, row);
      if (by_topic) scales_[w] = ratio(1, total);
      for (const auto [t, p] : row) {
        const auto x = static_cast<float>(p * priors_[t] * scales_[w]);
        second[w] = std::max(second[w], std::min(x, largest[w]));
        if (x > largest[w] || (x == largest[w] && t < labels[w])) labels[w] = t;
        largest[w] = std::max(largest[w], x);
      }
    }
  });
}

}  // namespace topicsmith
