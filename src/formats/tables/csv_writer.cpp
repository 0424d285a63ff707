#include "topicsmith/formats/tables/csv_writer.h"

#include <array>
#include <charconv>
#include <utility>

#include "topicsmith/text/printable.h"

namespace topicsmith {

CsvText& CsvText::cell(std::string_view text) {
  separate();
  if (text.find_first_of(std::string{delimiter_, '"', '\r', '\n'}) == std::string_view::npos) {
    text_ += text;
    return *this;
  }
  text_ += '"';
  for (const char c : text) text_.append(c == '"' ? 2 : 1, c);
  text_ += '"';
  return *this;
}

CsvText& CsvText::inert_cell(std::string_view text) {
  const std::string shown = printable(text);
  return cell(shown.find_first_of("=+-@") == 0 ? "'" + shown : shown);
}

CsvText& CsvText::numbers(std::span<const float> values) {
  std::array<char, 32> digits{};
  for (const float value : values) {
    separate();
    text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  }
  return *this;
}

void CsvText::end_row() {
  text_ += '\n';
  in_row_ = false;
}

void CsvText::separate() {
  if (std::exchange(in_row_, true)) text_ += delimiter_;
}

}  // namespace topicsmith
