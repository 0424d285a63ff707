#pragma once

#include <vector>

#include "topicsmith/measures/coherence.h"
#include "topicsmith/measures/texts.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

/// Of the main modality's tokens, with the documents' own θ.
struct Fit {
  double log_likelihood = 0;
  double tokens = 0;
  std::vector<double> sizes;  // Σ_d n_d θ_td, of every topic
};

/// Counts are damped if the model's are. A token with p(w|d) = 0 counts at its frequency. `visit` gets each document
/// that the model can read, with its θ, in order.
Fit fit_documents(const Collection& collection, const Model& model, const Level& level,
                  FunctionRef<void(std::size_t document, std::span<const float> theta)> visit, const Context& context);

/// With `completion`, θ is found from a random half of each document's words, and the other half is scored; the halves
/// depend on the document alone. Otherwise all its words do both. θ gets one token's weight of every topic, and p(w|d)
/// a hundredth of the uniform distribution. Words that training never saw are left out.
TopicValue held_out_perplexity(const Texts& texts, const Model& model, const Level& level, bool completion,
                               const Context& context);

}  // namespace topicsmith
