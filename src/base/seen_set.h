#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "topicsmith/base/scratch.h"

namespace topicsmith {

/// Remembers strings by a 128-bit hash, each with a number. It lives in a Scratch, so memory does not grow with it.
class SeenSet {
 public:
  explicit SeenSet(std::filesystem::path scratch_folder);

  /// The number that the string was first added with, or nothing if it is new.
  std::optional<std::uint64_t> add(std::string_view text, std::uint64_t number = 0);

 private:
  struct Entry {
    std::uint64_t place;  // its top bits choose the bucket
    std::uint64_t check;  // odd, or 0 in a free entry
    std::uint64_t number;
  };
  using Bucket = std::array<Entry, 64>;

  void split_buckets();

  std::filesystem::path folder_;
  std::unique_ptr<Scratch> buckets_;
  int bits_ = 1;
};

}  // namespace topicsmith
