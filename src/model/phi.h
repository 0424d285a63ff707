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

class PhiSource;

/// φ_wt = p(w|t), as dictionary rows × topics, held in full or sparse. It never changes, and copies share it.
/// One that is stored or edited is read only as far as it is asked for.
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
  explicit Phi(std::shared_ptr<const PhiSource> source);

  /// Null if it is in memory.
  [[nodiscard]] const PhiSource* source() const { return source_.get(); }
  [[nodiscard]] bool is_sparse() const;
  /// The same Φ in memory, but only those rows of it may be read. They may come in any order, and more than once.
  [[nodiscard]] Phi only(std::span<const TokenId> tokens) const;

  // These four read all of it.

  /// Null if it is held in full.
  [[nodiscard]] const kernels::SparsePhi* sparse() const;
  /// The first rows, by default all. For a sparse Φ that is a copy, and it throws if the memory is lacking.
  [[nodiscard]] SharedMatrix dense(std::optional<std::size_t> first_rows = {}) const;
  [[nodiscard]] float at(std::size_t token, std::size_t topic) const;
  /// One topic's values in the first rows.
  [[nodiscard]] std::vector<float> column(std::size_t topic, std::size_t first_rows) const;

  std::size_t rows = 0;
  std::size_t columns = 0;

 private:
  friend class PhiReader;
  SharedMatrix dense_;  // its owner also keeps a sparse Φ
  std::optional<kernels::SparsePhi> sparse_;
  std::shared_ptr<const PhiSource> source_;  // in place of both
};

/// Throws unless the machine can hold so much of a Φ in full, with the copies that work on it makes.
void require_room_in_full(std::size_t topics, std::size_t tokens);

/// Reads a Φ by rows, for one thread. A row is valid until another is read.
class PhiReader {
 public:
  explicit PhiReader(Phi phi)
      : phi_(std::move(phi)), source_(phi_.source_), row_(phi_.is_sparse() ? 1 : 0, phi_.columns), token_(phi_.rows) {}

  std::span<const float> operator[](std::size_t token) {
    const bool is_another = std::exchange(token_, token) != token;
    if (is_another && source_) fetch(token);
    if (!phi_.sparse_) return phi_.dense_[token];
    if (is_another) kernels::expand_row(*phi_.sparse_, token, row_[0]);
    return row_[0];
  }

 private:
  void fetch(std::size_t token);

  Phi phi_;
  std::shared_ptr<const PhiSource> source_;  // while it is read a row at a time
  Matrix<float> row_;
  std::size_t token_;  // whose row that is
};

}  // namespace topicsmith
