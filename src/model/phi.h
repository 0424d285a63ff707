#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/corpus/vocabulary.h"
#include "topicsmith/kernels/sparse_phi.h"

namespace topicsmith {

struct WeightedToken {
  TokenId row;
  float weight;

  bool operator==(const WeightedToken&) const = default;
};

/// φ_wt = p(w|t), as dictionary rows × topics, held in full or sparse. It never changes, and copies share it.
class Phi {
 public:
  Phi() = default;
  // NOLINTBEGIN(google-explicit-constructor): a matrix is a Φ. All but a shared one are borrowed.
  Phi(SharedMatrix matrix) : rows(matrix.rows), columns(matrix.columns), dense_(std::move(matrix)) {}
  Phi(MatrixView<const float> matrix) : Phi(SharedMatrix{matrix, nullptr}) {}
  Phi(const Matrix<float>& matrix) : Phi(matrix.view()) {}
  // NOLINTEND(google-explicit-constructor)
  Phi(const kernels::SparsePhi& sparse, std::shared_ptr<const void> owner)
      : rows(sparse.tokens()), columns(sparse.topics()), dense_{{}, std::move(owner)}, sparse_(sparse) {}

  /// Null if it is held in full.
  [[nodiscard]] const kernels::SparsePhi* sparse() const { return sparse_ ? &*sparse_ : nullptr; }
  /// The first rows, by default all. For a sparse Φ that is a copy, and it throws if the memory is lacking.
  [[nodiscard]] SharedMatrix dense(std::optional<std::size_t> first_rows = {}) const;

  /// One topic's values in the first rows.
  [[nodiscard]] std::vector<float> column(std::size_t topic, std::size_t first_rows) const;

  std::size_t rows = 0;
  std::size_t columns = 0;

 private:
  friend class PhiReader;
  SharedMatrix dense_;  // its owner also keeps a sparse Φ
  std::optional<kernels::SparsePhi> sparse_;
};

/// Throws unless the machine can hold so much of a Φ in full, with the copies that work on it makes.
void require_room_in_full(std::size_t topics, std::size_t tokens);

/// Reads a Φ by rows, for one thread. A row is valid until another is read.
class PhiReader {
 public:
  explicit PhiReader(Phi phi) : phi_(std::move(phi)), row_(phi_.sparse_ ? 1 : 0, phi_.columns), token_(phi_.rows) {}

  std::span<const float> operator[](std::size_t token) {
    if (!phi_.sparse_) return phi_.dense_[token];
    if (std::exchange(token_, token) != token) kernels::expand_row(*phi_.sparse_, token, row_[0]);
    return row_[0];
  }

 private:
  Phi phi_;
  Matrix<float> row_;
  std::size_t token_;  // whose row that is
};

}  // namespace topicsmith
