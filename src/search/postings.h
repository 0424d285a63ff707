#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace topicsmith {

struct Posting {
  std::uint32_t document;
  float value;

  bool operator==(const Posting&) const = default;
};

/// Packs postings that ascend by document, in blocks of 128: each is two bytes of widths, and then the gaps and the
/// counts in that many bits. Counts that are not all whole stay floats. See docs/workspace-format.md.
std::vector<char> pack_postings(std::span<const Posting> postings);

class PostingReader {
 public:
  static constexpr std::size_t kBlock = 128;

  PostingReader() = default;
  PostingReader(std::string_view packed, std::size_t size) : packed_(packed), left_(size) {}

  /// The next block, valid until the next call; empty at the end.
  std::span<Posting> next();

 private:
  std::string_view packed_;
  std::size_t left_ = 0;
  std::uint32_t next_document_ = 0;
  std::array<Posting, kBlock> block_;
};

}  // namespace topicsmith
