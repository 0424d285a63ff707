#pragma once

#include <vector>

#include "topicsmith/kernels/sparse_phi.h"
#include "topicsmith/model/collection.h"

namespace topicsmith {

/// The counters n_wt in room that the dictionary fixes. A token in few documents can be in few topics, so it has room
/// for few, and keeps the largest. Fixed room lets threads add to different tokens with no lock and no allocation, and
/// lets the memory be known before training.
class SparseCounters {
 public:
  SparseCounters() = default;
  /// With room for the counts of that share of the dictionary's documents.
  SparseCounters(const Dictionary& dictionary, std::size_t topics, double share = 1);

  /// The topics that a token in `df` documents has room for. With room for all, it keeps them in order.
  static std::size_t capacity(std::uint64_t df, std::size_t topics);

  struct Addition {
    const Block& block;
    std::span<const float> ratios;  // n_dw / p(w|d) by cell
    const SparseMatrix& theta;
    const kernels::SparsePhi& phi;
    MatrixView<const float> negligible;  // modalities × topics: a smaller count takes no room in a short row
  };

  /// n_wt += φ_wt Σ_d ratio_dw θ_td, in parallel over tokens and in document order.
  void add(const Addition& addition, const Context& context);
  /// Replaces a token's counters by the largest of these, one for each topic, that are above 0.
  void assign(std::size_t token, std::span<const float> counts);
  /// The same for every token, from a row of entries each.
  void assign(const SparseMatrix& n_wt, const Context& context);
  void clear(const Context& context);
  void scale(float factor, const Context& context);

  /// Calls `visit(topic, count)` for each of a token's counters that may be above 0.
  void for_each(std::size_t token, const auto& visit) const {
    const std::size_t first = offsets_[token];
    for (std::size_t i = first; i < first + sizes_[token]; ++i) visit(columns_[i], counts_[i]);
  }

  /// Σ_w n_wt over some rows.
  [[nodiscard]] std::vector<double> sums(Range rows, const Context& context) const;

 private:
  class Adder;
  [[nodiscard]] std::size_t room(std::size_t token) const { return offsets_[token + 1] - offsets_[token]; }

  std::size_t topics_ = 0;
  std::vector<std::size_t> offsets_{0};
  std::vector<std::uint16_t> sizes_;
  std::vector<std::uint16_t> columns_;
  std::vector<float> counts_;  // a block is summed apart and added once, so floats keep growing
};

}  // namespace topicsmith
