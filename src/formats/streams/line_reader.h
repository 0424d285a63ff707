#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {

/// Streams a file as UTF-8 text. What it gives is valid until the next call.
class LineReader {
 public:
  LineReader(const Source& source, Reading& reading);

  /// Without its end, which is LF or CRLF, or CR in a file that starts with no other.
  std::optional<std::string_view> next();
  std::optional<std::string_view> next_filled();
  /// For items that are not lines. `find_end` sees the text piece by piece, and gives the offset after the item in the
  /// piece where it ends. The last item may end with the file.
  std::optional<std::string_view> next_item(FunctionRef<std::size_t(std::string_view)> find_end);

  /// Before anything is read: the file's first piece, as far as it can be decoded.
  [[nodiscard]] std::string_view head() const { return text_; }
  /// The same without a last line that is not whole, unless it is the only one.
  [[nodiscard]] std::string_view head_lines() const;
  /// Where the last line or item started.
  [[nodiscard]] const SourceLine& place() const { return place_; }

 private:
  void fill();
  void settle_encoding(std::string_view bytes);

  Reading& reading_;
  ByteReader bytes_;
  SourceLine place_;
  std::uint64_t next_line_ = 1;
  std::unique_ptr<Decoder> decoder_;
  bool may_be_usual_;  // all so far was ASCII, so the usual encoding may yet take the place of UTF-8
  std::string text_;
  std::size_t position_ = 0;  // in text_
  bool ends_with_cr_ = false;
  bool undecodable_ = false;  // text_ ends at a bad byte
  bool ended_ = false;
};

/// Removes the first line from a text in memory, and gives it without its LF.
inline std::string_view pop_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() + (line.size() < text.size() ? 1 : 0));
  return line;
}

/// A whole file as UTF-8, with LF line ends.
std::string read_text(const Source& source, Reading& reading);

}  // namespace topicsmith
