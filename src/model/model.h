#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/model/e_step.h"
#include "topicsmith/model/phi.h"
#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

/// One flat set of topics.
struct Level {
  std::vector<Topic> topics;
  Phi phi;
  std::vector<RegularizerSpec> theta_regularizers;  // inference must repeat them
  int doc_passes = 10;
  bool shortlists = false;  // whether documents followed those in its training, and so do in inference
};

/// All that is needed to find a text's topics.
struct Model {
  Dictionary dictionary;
  std::uint64_t documents = 0;  // that it was trained on
  std::vector<Level> levels;    // coarsest first
};

struct TopicPlace {
  std::size_t level;
  std::size_t topic;
};

/// Throws a UsageError unless the model has a topic of that id.
TopicPlace find_topic(const Model& model, std::string_view id);

/// One row, with equal shares for the live topics.
Matrix<float> uniform_theta(std::span<const Topic> topics);

/// θ over the subject topics alone, renormalised; as it was, if they have no share.
std::vector<float> subject_theta(std::span<const float> theta, std::span<const Topic> topics);

/// The index of the subject topic with the largest share.
std::size_t largest_subject(std::span<const float> theta, std::span<const Topic> topics);

/// The model must outlive the rules.
ThetaRules inference_rules(const Model& model, const Level& level);

/// Sets n_t = Σ_d n_d θ_td. A topic that no document uses keeps a trace of its mass.
void count_masses(const Collection& collection, const Model& model, Level& level, const Context& context);

/// p(t|w) = norm_t(φ_wt n_t).
std::vector<float> topic_given_token(std::span<const float> phi_w, std::span<const Topic> topics);

/// For each topic, up to `count` of the rows with the largest φ_wt > 0, largest first.
std::vector<std::vector<WeightedToken>> top_tokens(const Phi& phi, Range rows, std::size_t count);

/// The `count` likeliest of some rows under p(w|d) = Σ_t φ_wt θ_td.
std::vector<WeightedToken> likeliest_tokens(const Phi& phi, std::span<const float> theta, Range rows,
                                            std::size_t count);

}  // namespace topicsmith
