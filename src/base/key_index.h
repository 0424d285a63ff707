#pragma once

#include <tsl/robin_map.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "topicsmith/base/hash.h"

namespace topicsmith {

/// Two numbers as one key, such as two tokens.
inline std::uint64_t pair_of(std::uint32_t first, std::uint32_t second) {
  return (std::uint64_t{first} << 32) | second;
}

struct KeyHash {
  std::size_t operator()(std::uint64_t key) const { return Random(key).next(); }
};

template <class Value>
using KeyMap = tsl::robin_map<std::uint64_t, Value, KeyHash>;

/// Numbers some keys in order of arrival, for lookups that mostly fail: one bit rules out nearly all of those.
class KeyIndex {
 public:
  explicit KeyIndex(std::size_t expected)
      : shift_(std::countl_zero(std::uint64_t{64} * (expected + 1))), filter_((std::size_t{1} << (64 - shift_)) / 64) {}

  /// Its number, new or not.
  std::uint32_t add(std::uint64_t key) {
    filter_[bit(key) / 64] |= std::uint64_t{1} << (bit(key) % 64);
    return numbers_.emplace(key, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t key) const {
    if ((filter_[bit(key) / 64] >> (bit(key) % 64)) % 2 == 0) return std::nullopt;
    const auto found = numbers_.find(key);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }
  [[nodiscard]] std::size_t size() const { return numbers_.size(); }

 private:
  [[nodiscard]] std::uint64_t bit(std::uint64_t key) const { return (key * 0x9e3779b97f4a7c15) >> shift_; }

  int shift_;
  std::vector<std::uint64_t> filter_;
  KeyMap<std::uint32_t> numbers_;
};

}  // namespace topicsmith
