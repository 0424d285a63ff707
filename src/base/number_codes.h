#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

// Numbers in few bytes, for stored rows.
namespace topicsmith {

/// Seven bits a byte, the lowest first. The top bit says that more follow.
inline void put_number(std::uint64_t number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
  bytes += static_cast<char>(number);
}

/// Its length and its bytes.
inline void put_text(std::string_view text, std::string& bytes) {
  put_number(text.size(), bytes);
  bytes += text;
}

/// The 32-bit numbers `number(0)` to `number(count − 1)`: a byte with the width of the largest, and then each in that
/// many bits, the lowest first. Unlike seven bits a byte, this is read without a branch.
void put_packed(std::size_t count, const auto& number, std::string& bytes) {
  std::uint32_t all = 0;
  for (std::size_t i = 0; i < count; ++i) all |= number(i);
  const auto width = static_cast<unsigned>(std::bit_width(all));
  bytes += static_cast<char>(width);
  const std::size_t start = bytes.size();
  const std::size_t end = start + (count * width + 7) / 8;
  bytes.resize(end + sizeof(std::uint64_t));
  char* next = &bytes[start];
  std::uint64_t word = 0;
  unsigned bits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    word |= std::uint64_t{number(i)} << bits;
    bits += width;
    std::memcpy(next, &word, sizeof word);
    next += bits / 8;
    word >>= bits & ~7U;
    bits %= 8;
  }
  bytes.resize(end);
}

/// Reads those codes in turn. Throws a DamageError if the bytes end too soon.
class CodeReader {
 public:
  explicit CodeReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) refuse();
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  std::string_view text() { return take(number()); }

  /// Calls `visit(i, number)` for each, in order.
  void packed(std::size_t count, const auto& visit) {
    const std::size_t width = static_cast<unsigned char>(take(1).front());
    if (width > 32) refuse();
    const std::string_view bytes = rest_;
    take((count * width + 7) / 8);
    const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
    const auto unpack = [&](std::size_t first, std::size_t end, const char* from, std::size_t bit) {
      for (std::size_t i = first; i < end; ++i, bit += width) {
        std::uint64_t word = 0;
        std::memcpy(&word, from + bit / 8, sizeof word);
        visit(i, static_cast<std::uint32_t>((word >> (bit % 8)) & mask));
      }
    };
    // Whole words are loaded, so the numbers that start in the last eight bytes are read from a padded copy.
    const std::size_t tail = bytes.size() - std::min<std::size_t>(bytes.size(), 8);
    const std::size_t early = width == 0 ? 0 : std::min(count, (8 * tail + width - 1) / width);
    unpack(0, early, bytes.data(), 0);  // NOLINT(bugprone-suspicious-stringview-data-usage): it is not read as a string
    if (early == count) return;
    std::array<char, 16> padded{};
    bytes.copy(padded.data(), 8, early * width / 8);
    unpack(early, count, padded.data(), early * width % 8);
  }

 private:
  [[noreturn]] static void refuse();

  std::string_view rest_;
};

}  // namespace topicsmith
