#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/scratch.h"

namespace topicsmith {

/// Remembers strings by a 128-bit hash, each with a number. Those go to a Scratch, and memory holds 11 to 21 bytes for
/// each, which tell nearly every new string from the others.
class SeenSet {
 public:
  explicit SeenSet(std::filesystem::path scratch_folder) : entries_(std::move(scratch_folder)) {}

  /// The number that the string was first added with, or nothing if it is new.
  std::optional<std::uint64_t> add(std::string_view text, std::uint64_t number = 0);

 private:
  struct Entry {
    WideHash hash;
    std::uint64_t number;
  };
  struct Slot {
    std::uint32_t hash = 0;   // its entry's first bits
    std::uint32_t entry = 0;  // from 1, or 0 if it is free
  };

  [[nodiscard]] std::size_t after(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }
  void grow();

  Scratch entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace topicsmith
