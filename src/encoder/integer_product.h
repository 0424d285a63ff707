#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace topicsmith {

/// Products of unsigned bytes with signed ones, by oneDNN, for one shape of weights. Each runs on the calling thread,
/// and many may run at once. The sums are exact, so a row's do not depend on the other rows.
class IntegerProduct {
 public:
  /// Code is generated for each multiple of this many rows, on first use. So a product reads and writes up to the next.
  static constexpr std::size_t kRowStep = 8;

  IntegerProduct(std::size_t inputs, std::size_t outputs);
  ~IntegerProduct();

  [[nodiscard]] std::size_t inputs() const { return inputs_; }
  [[nodiscard]] std::size_t outputs() const { return outputs_; }

  [[nodiscard]] std::size_t packed_bytes() const;
  /// Lays weights of outputs × inputs out as this processor's code wants them.
  void pack(const std::int8_t* weights, std::int8_t* packed) const;

  /// sums (rows × outputs) = values (rows × inputs) · weightsᵀ
  void multiply(const std::uint8_t* values, std::size_t rows, const std::int8_t* packed, std::int32_t* sums) const;

 private:
  struct Library;
  std::size_t inputs_;
  std::size_t outputs_;
  std::unique_ptr<Library> library_;
};

}  // namespace topicsmith
