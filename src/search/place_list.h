#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "topicsmith/search/bits.h"

namespace topicsmith {

// The ascending places of one word in a text of `total` words, in Elias and Fano's code: with l = ⌊log₂(total / n)⌋,
// the i-th of n places keeps its l low bits in an array, and sets bit i + (place >> l) of another. That is l + 2 or
// l + 3 bits a place. A list is filled without knowing the places beforehand, and a reader skips by counting bits.
// For long skips it has the number of places before every 128th value of place >> l.

/// Where the parts of a list lie, in bytes: the count in sevens of bits, the skips, the low bits, and the high ones.
struct PlaceLayout {
  PlaceLayout(std::uint64_t count, std::uint64_t total);

  static constexpr std::uint64_t kSkipStep = 128;

  unsigned low_bits;
  std::uint64_t skips;
  std::uint64_t lows;
  std::uint64_t highs;
  std::uint64_t bytes;
};

/// Words are loaded whole, so this many bytes after a list must be there to read.
inline constexpr std::size_t kPlacePadding = 8;

/// Fills a list that starts at some byte of a buffer of zeros.
class PlaceWriter {
 public:
  PlaceWriter() = default;
  PlaceWriter(std::span<char> buffer, std::uint64_t start, std::uint64_t count, std::uint64_t total);

  [[nodiscard]] bool is_open() const { return high_ > 0; }

  void add(std::span<char> buffer, std::uint64_t place) {
    const std::uint64_t high = place >> low_bits_;
    const std::uint64_t word = load_word(&buffer[low_ / 8]) | ((place - (high << low_bits_)) << (low_ % 8));
    std::memcpy(&buffer[low_ / 8], &word, sizeof word);
    low_ += low_bits_;
    const std::uint64_t bit = high_++ + high;
    buffer[bit / 8] = static_cast<char>(buffer[bit / 8] | (1 << (bit % 8)));
  }

  /// Once a list has all its places.
  static void finish(std::span<char> list, std::uint64_t total);

 private:
  std::uint64_t low_ = 0;  // this and the next are bits of the buffer
  std::uint64_t high_ = 0;
  unsigned low_bits_ = 0;
};

class PlaceReader {
 public:
  static constexpr std::uint64_t kEnd = ~std::uint64_t{0};

  PlaceReader(std::string_view list, std::uint64_t total);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The first place that is at least `least` and has not been passed. It is not passed by this.
  std::uint64_t seek(std::uint64_t least) {
    const std::uint64_t high = least >> low_bits_;
    skip_towards(high);
    for (; index_ < size_; pass()) {
      while (word_ == 0) load_next();
      if (high_part() < high) continue;
      if (const std::uint64_t place = current(); place >= least) return place;
    }
    return kEnd;
  }

  /// Visits and passes the places below `end`.
  void take_below(std::uint64_t end, const auto& visit) {
    for (; index_ < size_; pass()) {
      while (word_ == 0) load_next();
      const std::uint64_t place = current();
      if (place >= end) return;
      visit(place);
    }
  }

 private:
  /// A place's high part is the number of zeros before its bit, so steps, words and bytes with too few are passed
  /// whole.
  void skip_towards(std::uint64_t high) {
    const std::uint64_t step = std::min(high / PlaceLayout::kSkipStep, steps_);
    if (step * PlaceLayout::kSkipStep + index_ > bit_ + 64 && step > 0) {
      index_ = load_word<std::uint32_t>(skips_ + 4 * (step - 1));
      bit_ = step * PlaceLayout::kSkipStep + index_;
      word_ = load_word(highs_ + bit_ / 8) >> (bit_ % 8) << (bit_ % 8);
      bit_ -= bit_ % 8;
    }
    while (index_ < size_ && high + index_ > bit_) {
      const std::uint64_t zeros = high + index_ - bit_;  // to go, from the word's start
      const std::uint64_t ones = ones_by_byte(word_);
      if (zeros + (ones >> 56) > 64) {
        index_ += ones >> 56;
        load_next();
        continue;
      }
      const std::uint64_t enough = ((0x4038302820181008 - ones) | (0x80 * kEachByte)) - zeros * kEachByte;
      const int bits = std::countr_zero(enough & (0x80 * kEachByte)) - 7;
      index_ += ((ones << 8) >> bits) & 0xFF;
      word_ = word_ >> bits << bits;
      return;
    }
  }

  [[nodiscard]] std::uint64_t high_part() const {
    return bit_ + static_cast<std::uint64_t>(std::countr_zero(word_)) - index_;
  }
  [[nodiscard]] std::uint64_t current() const {
    const std::uint64_t bit = index_ * low_bits_;
    return (high_part() << low_bits_) |
           ((load_word(lows_ + bit / 8) >> (bit % 8)) & ((std::uint64_t{1} << low_bits_) - 1));
  }
  void pass() {
    word_ &= word_ - 1;
    ++index_;
  }
  void load_next() {
    bit_ += 64;
    if (index_ < size_) word_ = load_word(highs_ + bit_ / 8);
  }

  const char* skips_;
  const char* lows_;
  const char* highs_;
  std::uint64_t size_ = 0;
  std::uint64_t steps_;
  std::uint64_t index_ = 0;  // of the next place
  std::uint64_t bit_ = 0;    // where `word_` starts among the high bits
  std::uint64_t word_;       // without the bits of the places that are passed
  unsigned low_bits_;
};

}  // namespace topicsmith
