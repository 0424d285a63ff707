#pragma once

#include <span>

#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

/// Subtracts from each chosen modality the constant that, after the other terms, leaves this share of zeros in Φ.
ScaledPhiTerm phi_sparsity_term(double share, const PhiState& state, std::span<const ScaledPhiTerm> others,
                                const Scope& scope);

/// The share of zeros among the columns that `counts` accepts, in the rows of documents that are not empty.
double theta_sparsity(const Mixtures& mixtures, FunctionRef<bool(std::size_t topic)> counts);

/// Turns a SparseTheta with a sparsity into one with the weakest strength at which `measure` reaches `share`.
/// That strength is in proportion to a document's length, so it holds for new texts too.
void fit_theta_sparsity(RegularizerSpec& spec, double share, FunctionRef<double()> measure);

/// Gives a SparseTheta the form whose strength that function finds: absolute, and by the document's length.
void make_adjustable(RegularizerSpec& spec);

}  // namespace topicsmith
