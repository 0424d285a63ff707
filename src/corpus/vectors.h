#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace topicsmith {

/// The stretch of a text that one sentence vector stands for.
struct Passage {
  std::uint32_t begin = 0;  // in bytes of the title, a line break and the body
  std::uint32_t length = 0;
  float scale = 0;  // the vector's 8-bit values times this are at unit length
};

/// The sentence vectors of one text, borrowed. An empty text has none.
struct VectorsView {
  std::span<const Passage> passages;
  std::span<const std::int8_t> values;  // passages × dimensions, from −127 to 127

  [[nodiscard]] bool empty() const { return passages.empty(); }
  [[nodiscard]] std::size_t size() const { return passages.size(); }
  [[nodiscard]] std::size_t dimensions() const { return empty() ? 0 : values.size() / size(); }
  [[nodiscard]] std::span<const std::int8_t> row(std::size_t passage) const {
    return values.subspan(passage * dimensions(), dimensions());
  }

  /// Writes a passage's vector, at unit length.
  void unpack(std::size_t passage, std::span<float> vector) const;
  /// Writes the whole text's: the mean of its passages by their lengths, at unit length. Zeros if it has none.
  void mean(std::span<float> vector) const;
};

/// The same, owned.
struct TextVectors {
  std::vector<Passage> passages;
  std::vector<std::int8_t> values;

  /// Keeps the direction of a finite vector in 8 bits. One of zeros has none, and is passed over.
  void add(std::uint32_t begin, std::uint32_t length, std::span<const float> vector);

  [[nodiscard]] VectorsView view() const { return {passages, values}; }
};

}  // namespace topicsmith
