#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/base/hash.h"

namespace topicsmith {

/// Numbers by strings, for the lookups that are made for every word. A slot is 8 bytes and the strings lie side by side
/// in order of arrival, so the common ones share a few cache lines.
class StringTable {
 public:
  /// `hash` is hash_bytes(text).
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text, std::uint64_t hash) const {
    for (std::size_t i = home(hash); slots_[i].entry != 0; i = (i + 1) & (slots_.size() - 1)) {
      if (slots_[i].hash != static_cast<std::uint32_t>(hash)) continue;
      const std::uint32_t* entry = &entries_[slots_[i].entry];
      if (std::string_view(reinterpret_cast<const char*>(entry + 2), entry[1]) == text) return entry[0];
    }
    return std::nullopt;
  }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const { return find(text, hash_bytes(text)); }
  /// Lets the memory that `find` will need arrive meanwhile.
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  /// The text must be new.
  void add(std::string_view text, std::uint32_t number);

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;  // 0 if it is free
  };

  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return hash & (slots_.size() - 1); }
  void place(Slot slot);

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<std::uint32_t> entries_{0};  // each is the number, the length and the padded bytes
  std::size_t size_ = 0;
};

}  // namespace topicsmith
