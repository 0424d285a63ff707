#pragma once

#include "topicsmith/model/rows/phi_arrays.h"
#include "topicsmith/model/rows/sparse_counters.h"
#include "topicsmith/model/topic.h"

namespace topicsmith {

/// φ_wt = norm_w(n_wt + α_t + f_w β_t) within each modality, with α and β in `priors`, laid out as Φ's floors. So with
/// Z_t = Σ_w n_wt + W α_t + β_t, the excess is n_wt / Z_t and the floors are α_t / Z_t and β_t / Z_t.
/// The counts up to `negligible`, laid out alike, leave their tokens and go to β, in `priors` too: rows stay short, and
/// a topic loses no mass. So does a part of every count, which `discounts` gives by modality and topic. A dead topic's
/// column is zeros. So is that of a topic with no word, and those are returned.
std::vector<std::size_t> sparse_m_step(const SparseCounters& counters, MatrixView<const float> negligible,
                                       MatrixView<const float> discounts, MatrixView<float> priors,
                                       std::span<const Topic> topics, PhiArrays& phi, const Context& context);

}  // namespace topicsmith
