#pragma once

#include "topicsmith/curation/draft.h"
#include "topicsmith/model/collection.h"

namespace topicsmith {

/// The topics' columns, to train on. A topic that comes from a model with other landmarks, or with none, knows nothing
/// of these, and would lose its documents to topics that do. So it gets the landmarks of the documents that its words
/// explain:
///
///     φ_lt ∝ Σ_d n_dl s_dt⁴,      s_dt = Σ_w n_dw φ_wt / (φ_wt + T f_w) / n_d
PhiColumns columns_with_landmarks(std::span<const Draft> topics, const Collection& collection, const Context& context);

}  // namespace topicsmith
