#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "topicsmith/base/context.h"

namespace topicsmith {

/// Streams a file, unpacked if it is gzip. The path "-" is standard input.
/// zlib's gzread is not used, because it takes a damaged member's header for the end of the file.
class ByteReader {
 public:
  ByteReader(const std::string& path, const Context& context);
  ByteReader(const ByteReader&) = delete;
  ByteReader& operator=(const ByteReader&) = delete;
  ~ByteReader();

  /// The next piece, valid until the next call; empty at the end.
  std::string_view next();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Of the file as stored, so it is comparable with the file's size.
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  struct Gzip;

  std::string_view read();
  std::string_view unpack();

  Context context_;
  std::string name_;
  int descriptor_;
  std::string buffer_;
  std::string_view pending_;
  std::uint64_t bytes_read_ = 0;
  std::unique_ptr<Gzip> gzip_;
};

}  // namespace topicsmith
