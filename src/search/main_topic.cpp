#include "topicsmith/search/main_topic.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr double kMostUnknown = 0.75;  // of a text's words
constexpr double kOnSubject = 0.3;     // λ: the part of a text that its topics are asked to explain
constexpr float kTiedWeight = 0.8F;    // of the largest
constexpr std::ptrdiff_t kTiedTopics = 4;

}  // namespace

MainTopicFinder::MainTopicFinder(const Model& model)
    : dictionary_(model.dictionary),
      subjects_(subject_count(model.levels.back().topics)),
      reads_words_(dictionary_.tokens().find_modality(kTextModality).has_value()),
      phi_(model.levels.back().phi) {
  for (const Topic& topic : model.levels.back().topics) usual_.push_back(static_cast<float>(topic.mass));
  normalize(usual_);
}

/// The mean over the text's tokens of ln(λ p(w|d) / p(w) + 1 − λ), where p(w|d) is by its subject topics alone.
double MainTopicFinder::gain(const KnownText& text, std::span<const float> weights) {
  double sum = 0;
  double length = 0;
  for (const auto [row, count] : text.cells) {
    const std::span<const float> phi_w = phi_[row];
    const double lift = ratio(dot(phi_w.first(subjects_), weights), dot(phi_w, usual_));
    const double weight = dictionary_.weight(dictionary_.tokens()[row].modality) * damp(count);
    sum += weight * std::log(kOnSubject * lift + 1 - kOnSubject);
    length += weight;
  }
  return subjects_ == 1 ? length : ratio(sum, length);
}

MainTopic MainTopicFinder::find(const KnownText& text, std::span<const float> theta) {
  if (reads_words_ && ratio(text.unknown_words, text.words) > kMostUnknown) return {};
  std::vector<float> weights(theta.begin(), theta.begin() + static_cast<std::ptrdiff_t>(subjects_));
  if (normalize(weights) == 0 || gain(text, weights) <= 0) return {};
  const auto largest = std::ranges::max_element(weights);
  if (std::ranges::count_if(weights, [&](float weight) { return weight >= kTiedWeight * *largest; }) >= kTiedTopics)
    return {MainTopic::kTie};
  return {static_cast<std::int32_t>(largest - weights.begin())};
}

}  // namespace topicsmith
