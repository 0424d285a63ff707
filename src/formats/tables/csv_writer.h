#pragma once

#include <span>
#include <string>
#include <string_view>

namespace topicsmith {

/// Builds RFC 4180 text in memory.
class CsvText {
 public:
  explicit CsvText(char delimiter = ',') : delimiter_(delimiter) {}

  /// Exactly, for a program to read back.
  CsvText& cell(std::string_view text);
  /// Printable, and with an apostrophe before anything that a spreadsheet would run as a formula.
  CsvText& inert_cell(std::string_view text);
  /// Each in the fewest digits that read back as the same float.
  CsvText& numbers(std::span<const float> values);
  void end_row();

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void separate();

  char delimiter_;
  std::string text_;
  bool in_row_ = false;
};

}  // namespace topicsmith
