#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"
#include "topicsmith/encoder/encoder_settings.h"
#include "topicsmith/encoder/integer_product.h"
#include "topicsmith/encoder/safetensors.h"

namespace topicsmith {

/// BERT with its products in 8 bits. Each layer is
///
///     x = norm(x + attention(x W_qkv) W_out),   x = norm(x + GELU(x W_up) W_down)
///
/// The table of tokens, which can be four fifths of the file, is never loaded: each token's row is read when needed.
class Bert {
 public:
  using Tokens = std::vector<std::uint32_t>;

  Bert(const BertShape& shape, const std::filesystem::path& weights);

  [[nodiscard]] const Safetensors& file() const { return file_; }

  /// Writes the pooled vectors, texts × width, in parallel. No text is empty or longer than the positions, and
  /// every token is in the vocabulary.
  void encode(std::span<const Tokens> texts, const Context& context, std::span<float> vectors) const;

 private:
  enum Step : std::uint8_t { kQkv, kOut, kUp, kDown, kSteps };

  struct Linear {
    std::int8_t* packed = nullptr;
    Matrix<std::int32_t> offsets;  // one row
    Matrix<float> scales_and_biases;
  };
  struct Layer {
    std::array<Linear, kSteps> linear;
    Matrix<float> attention_norm;  // gains and biases
    Matrix<float> output_norm;
  };
  struct Source;
  struct Buffers;

  [[nodiscard]] const Tensor& find(const std::string& name, const std::vector<std::uint64_t>& shape) const;
  [[nodiscard]] Matrix<float> read_norm(const std::string& name) const;
  [[nodiscard]] std::vector<Source> sources(std::size_t layer, Step step) const;
  void read_linear(std::span<const Source> sources, Step step, Linear& linear) const;

  void embed(std::span<const Tokens> texts, MatrixView<float> x) const;
  void run(std::span<const Tokens> texts, Buffers& buffers, const Context& context) const;
  void pool(MatrixView<const float> x, std::span<float> vector) const;

  BertShape shape_;
  std::size_t head_size_;  // padded
  Safetensors file_;
  std::string prefix_;  // of the tensors' names, in a model that was saved with a head
  std::array<IntegerProduct, kSteps> products_;
  const Tensor* words_;
  Matrix<float> positions_;  // with the first token type added
  Matrix<float> first_norm_;
  std::unique_ptr<void, FreeMemory> packed_;  // of all layers, in huge pages
  std::vector<Layer> layers_;
};

}  // namespace topicsmith
