#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace topicsmith {

/// Rows are padded with zeros to a multiple of the widest vector, so that kernels need no remainder loops.
inline constexpr std::size_t kRowPadding = 16;

constexpr std::size_t padded(std::size_t columns) { return (columns + kRowPadding - 1) / kRowPadding * kRowPadding; }

/// A borrowed row-major matrix whose rows are padded and aligned to 64 bytes.
template <class T>
struct MatrixView {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;

  [[nodiscard]] std::size_t stride() const { return padded(columns); }
  [[nodiscard]] std::span<T> operator[](std::size_t row) const { return {data + row * stride(), columns}; }
  [[nodiscard]] std::span<T> cells() const { return {data, rows * stride()}; }
  [[nodiscard]] MatrixView slice(std::size_t first, std::size_t count) const {
    return {data + first * stride(), count, columns};
  }

  operator MatrixView<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data, rows, columns};
  }
};

struct FreeMemory {
  void operator()(void* memory) const { std::free(memory); }
};

/// Zeroed memory aligned to 64 bytes.
std::unique_ptr<void, FreeMemory> allocate_zeros(std::size_t bytes);

/// A matrix that owns its cells, which start at zero.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : memory_(allocate_zeros(rows * padded(columns) * sizeof(T))), rows_(rows), columns_(columns) {}
  explicit Matrix(MatrixView<const T> other) : Matrix(other.rows, other.columns) {
    std::ranges::copy(other.cells(), view().data);
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] MatrixView<T> view() { return {static_cast<T*>(memory_.get()), rows_, columns_}; }
  [[nodiscard]] MatrixView<const T> view() const { return {static_cast<const T*>(memory_.get()), rows_, columns_}; }
  [[nodiscard]] std::span<T> operator[](std::size_t row) { return view()[row]; }
  [[nodiscard]] std::span<const T> operator[](std::size_t row) const { return view()[row]; }
  operator MatrixView<T>() { return view(); }
  operator MatrixView<const T>() const { return view(); }

 private:
  std::unique_ptr<void, FreeMemory> memory_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

/// An immutable matrix in memory or in a mapped file.
struct SharedMatrix : MatrixView<const float> {
  std::shared_ptr<const void> owner;
};

inline SharedMatrix share(Matrix<float> matrix) {
  const auto owner = std::make_shared<const Matrix<float>>(std::move(matrix));
  return {owner->view(), owner};
}

}  // namespace topicsmith
