#pragma once

#include "topicsmith/model/live/phi_arrays.h"
#include "topicsmith/model/live/sparse_counters.h"
#include "topicsmith/model/topic.h"

namespace topicsmith {

/// φ_wt = norm_w(n_wt + α_t + f_w β_t) within each modality, with α and β in `priors`, laid out as Φ's floors.
/// The counts up to `negligible`, laid out alike, leave their tokens and go to β, and `priors` gets them too.
/// A dead topic's column is zeros.
void sparse_m_step(const SparseCounters& counters, MatrixView<const float> negligible, MatrixView<float> priors,
                   std::span<const Topic> topics, PhiArrays& phi, const Context& context);

}  // namespace topicsmith
