#pragma once

#include <cstdint>
#include <cstring>

namespace topicsmith {

template <class Word = std::uint64_t>
Word load_word(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

/// Its i-th byte is the number of ones in the word's bytes up to the i-th.
inline std::uint64_t ones_by_byte(std::uint64_t word) {
  word -= (word >> 1) & (0x55 * kEachByte);
  word = (word & (0x33 * kEachByte)) + ((word >> 2) & (0x33 * kEachByte));
  return ((word + (word >> 4)) & (0x0F * kEachByte)) * kEachByte;
}

/// Plain x86-64 has no instruction for it, and there std::popcount is a call that takes three times as long.
inline std::uint64_t count_ones(std::uint64_t word) { return ones_by_byte(word) >> 56; }

}  // namespace topicsmith
