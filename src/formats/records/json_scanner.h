#pragma once

#include <string>
#include <string_view>

#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {

inline constexpr int kMaxJsonDepth = 1024;
inline constexpr std::string_view kJsonTooDeep = "the JSON is nested more than 1,024 deep";

/// The length of `window.data = ` or `callback(` before a script's JSON; 0 if the text does not start so.
std::size_t script_prefix(std::string_view text);

/// Steps through JSON of any size without checking it, so that simdjson can be given one document at a time.
class JsonScanner {
 public:
  /// `text` is unread. A script around the JSON is passed over.
  explicit JsonScanner(LineReader& text);

  /// What the next value, key or closing bracket starts with; 0 at the end of the file.
  char peek();
  /// Passes the bracket that `peek` gave.
  void step();
  /// The whole value that `peek` saw the start of. It is valid until the next call.
  std::string_view take_value();
  std::string take_key();

  [[nodiscard]] std::uint64_t bytes_taken() const { return bytes_taken_; }
  [[nodiscard]] const SourceLine& place() const { return text_.place(); }

 private:
  LineReader& text_;
  std::string_view between_ = " \t\r\n\v\f,:";
  std::uint64_t bytes_taken_ = 0;
};

/// The text of a JSON string; empty for anything else.
std::string json_text(std::string_view json);

/// Rewrites what other programs take for JSON and simdjson does not: NaN and Infinity become null, a number that is too
/// large a string, and half of a surrogate pair U+FFFD.
std::string mend_json(std::string_view json);

}  // namespace topicsmith
