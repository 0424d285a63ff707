#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith::kernels {

/// A borrowed Φ with φ_wt = e_wt + a_t + f_w b_t. The excess e is sparse; the rest is the floor that smoothing gives
/// every token, with its own a and b in each modality and f_w the token's share of that modality.
struct SparsePhi {
  std::span<const std::uint64_t> offsets;  // of each token's entries, and their end
  std::span<const std::uint16_t> columns;  // the entries' topics
  std::span<const float> excess;
  std::span<const float> frequencies;            // by token
  std::span<const std::uint64_t> modality_ends;  // in tokens
  MatrixView<const float> floors;                // a and then b, for each modality

  [[nodiscard]] std::size_t tokens() const { return frequencies.size(); }
  [[nodiscard]] std::size_t topics() const { return floors.columns; }
  [[nodiscard]] Range entries(std::size_t token) const { return {offsets[token], offsets[token + 1]}; }
  /// A common token lists every topic in order, and then zeros up to the padding, so that it is read in vectors.
  [[nodiscard]] bool is_full(Range entries) const { return entries.size() == floors.stride(); }
  [[nodiscard]] std::size_t modality(std::size_t token) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(modality_ends, token) - modality_ends.begin());
  }
  [[nodiscard]] float at(std::size_t token, std::size_t topic) const;
};

/// Writes a token's φ_wt to a padded row.
void expand_row(const SparsePhi& phi, std::size_t token, std::span<float> row);

/// One pass over all topics that leaves the rows sparse, for documents too long to pack. It writes their cells'
/// n_dw / p(w|d), and n_td = θ_t Σ_w n_dw φ_wt / p(w|d).
void count_topics(const SparseMatrix& counts, const SparsePhi& phi, MatrixView<const float> theta, Range documents,
                  std::span<float> ratios, MatrixView<float> n_td);

}  // namespace topicsmith::kernels
