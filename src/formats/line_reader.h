#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/formats/byte_reader.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {

inline constexpr std::size_t kMaxLineBytes = std::size_t{256} << 20;

/// Streams the lines of a plain or gzip file as UTF-8. The path "-" is standard input.
class LineReader {
 public:
  LineReader(const std::string& path, const std::string& encoding, const Context& context);

  /// The next line that is not blank, without its end, valid until the next call.
  std::optional<std::string_view> next();
  /// The same, but the next call gives the line again.
  std::optional<std::string_view> peek();

  [[nodiscard]] const SourceLine& place() const { return place_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_.bytes_read(); }

 private:
  std::optional<std::string_view> take_line();
  void fill();

  ByteReader bytes_;
  SourceLine place_;
  Decoder decoder_;
  std::string text_;
  std::size_t position_ = 0;  // in text_
  std::optional<std::string_view> peeked_;
  bool undecodable_ = false;  // text_ ends at a bad byte
  bool ended_ = false;
};

/// A whole file's lines, joined.
std::string read_text_file(const std::string& path, const std::string& encoding, const Context& context);

}  // namespace topicsmith
