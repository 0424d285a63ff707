#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace topicsmith {

/// XXH3, which is the same on every platform and so may be stored.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// 128 bits, which can stand for a text among any number of them.
using WideHash = std::array<std::uint64_t, 2>;
inline WideHash wide_hash(std::string_view bytes) { return {hash_bytes(bytes, 1), hash_bytes(bytes, 2)}; }

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// In (0, 1).
  double uniform() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

  std::uint64_t below(std::uint64_t limit) { return next() % limit; }

 private:
  std::uint64_t state_;
};

}  // namespace topicsmith
