#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// The most that a line, a cell, or a file that is read whole may hold.
inline constexpr std::size_t kMaxItemBytes = std::size_t{256} << 20;
/// Packed data is refused once kMaxItemBytes of it have come from this many times fewer bytes.
inline constexpr std::uint64_t kMaxPackingRatio = 100;

[[noreturn]] void refuse_overpacked(const std::string& name);

/// Streams a file, unpacked if it is gzip, zstd, xz or bzip2.
class ByteReader : public ByteStream {
 public:
  ByteReader(const Source& source, Reading& reading);

  std::optional<std::string_view> next() override;
  /// What `next` will give; empty at the end.
  std::string_view peek();
  /// All that is left.
  std::string rest();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_packed() const { return unpacked_ != nullptr; }

 private:
  std::optional<std::string_view> read();

  std::string name_;
  Reading& reading_;
  std::unique_ptr<ByteStream> stored_;
  std::unique_ptr<ByteStream> unpacked_;
  std::deque<std::string> ahead_;  // the first was given last
  std::optional<std::string_view> peeked_;
};

/// The file unpacked, with a size and `read_at`. A pipe or a compressed file is copied to scratch for that.
Source seekable(const Source& file, Reading& reading);

}  // namespace topicsmith
