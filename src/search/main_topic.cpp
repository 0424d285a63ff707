#include "topicsmith/search/main_topic.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/corpus/landmarks.h"

namespace topicsmith {
namespace {

constexpr double kRareWord = 4;
constexpr double kLeastFit = 0.08;
constexpr std::ptrdiff_t kTiedTopics = 4;

struct MixtureLimits {
  float tied_weight;  // of the largest
  double joint_fit;   // that a mixture must pass; it is made to suit the text, so it needs more than one topic
};
constexpr MixtureLimits kOfText{0.5F, 0.12};
constexpr MixtureLimits kOfOtherTokens{0.8F, 0};  // a client buys a little of everything

}  // namespace

MainTopicFinder::MainTopicFinder(const Model& model, std::span<const TokenId> lone_words)
    : dictionary_(model.dictionary),
      level_(model.levels.back()),
      dense_(level_.phi.sparse() == nullptr ? level_.phi.dense() : SharedMatrix()),
      is_lone_(dictionary_.size()),
      lone_parts_(subject_count(level_.topics)) {
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) {
    double entropy = 0;
    for (std::size_t row = dictionary_.rows(m).begin; row < dictionary_.rows(m).end; ++row) {
      if (const double p = dictionary_.frequency(row); p > 0) entropy -= p * std::log(p);
    }
    rare_.push_back(kRareWord * std::exp(-entropy));
  }
  double mass = 0;
  for (const Topic& topic : level_.topics) mass += topic.mass;
  // A sole topic has no others to stand out from.
  for (std::size_t t = 0; t < lone_parts_.size(); ++t)
    parts_.push_back(lone_parts_.size() == 1 ? 1 : ratio(level_.topics[t].mass, mass));
  PhiReader phi(level_.phi);
  for (const TokenId row : lone_words) {
    is_lone_[row] = true;
    std::ranges::transform(lone_parts_, phi[row], lone_parts_.begin(), std::plus());
  }
}

double MainTopicFinder::fit(const KnownText& text, FunctionRef<double(TokenId row)> probability, double part,
                            double enough) const {
  if (text.cells.empty()) return 0;
  // It is judged by its words, or by the first modality that it has.
  const ModalityId modality = dictionary_.modality_of(std::ranges::min(text.cells, {}, &TokenCount::token).token);
  const Range rows = dictionary_.rows(modality);
  double length = dictionary_.tokens().modalities()[modality] == kTextModality ? text.unknown_words : 0;
  for (const auto [row, count] : text.cells) length += rows.contains(row) ? count : 0;
  double own = 0;
  for (const auto [row, count] : text.cells) {
    if (!rows.contains(row)) continue;
    const double p = probability(row);
    const double outside = ratio(std::max(0.0, dictionary_.frequency(row) - part * p), 1 - part);
    own += count * std::max(0.0, p - outside) / (p + rare_[modality]);
    if (own > enough * length) break;
  }
  return ratio(own, length);
}

double MainTopicFinder::fit(const KnownText& text, std::size_t topic, double enough) const {
  const kernels::SparsePhi* sparse = level_.phi.sparse();
  const bool of_lone_words = lone_parts_[topic] > 0.5;
  const auto probability = [&](TokenId row) -> double {
    if (is_lone_[row] && !of_lone_words) return 0;
    return sparse != nullptr ? sparse->at(row, topic) : dense_[row][topic];
  };
  return fit(text, probability, parts_[topic], enough);
}

MainTopic MainTopicFinder::find(const KnownText& text, ThetaEntries theta) const {
  keep_subject_shares(theta, parts_.size());
  if (theta.empty()) return {};
  const bool is_text = dictionary_.tokens().modalities().front() == kTextModality;
  const MixtureLimits limits = is_text ? kOfText : kOfOtherTokens;
  const ThetaEntry largest = largest_entry(theta);
  const auto& landmarks = dictionary_.weighting().landmarks;
  if (fit(text, largest.topic, kLeastFit) >= kLeastFit || (landmarks && landmarks->is_near(text.vectors))) {
    const auto is_tied = [&](ThetaEntry entry) { return entry.weight >= limits.tied_weight * largest.weight; };
    return {std::ranges::count_if(theta, is_tied) < kTiedTopics ? static_cast<std::int32_t>(largest.topic)
                                                                : MainTopic::kNoneLeads};
  }
  WordProbabilities mixture(level_.phi);
  mixture.set_theta(theta);
  const auto jointly = [&](TokenId row) { return is_lone_[row] ? 0 : mixture(row); };
  return {fit(text, jointly, 0, limits.joint_fit) > limits.joint_fit ? MainTopic::kNoneLeads : MainTopic::kNothingFits};
}

}  // namespace topicsmith
