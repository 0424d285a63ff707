#pragma once

#include <cstdint>
#include <string>

namespace topicsmith {

/// Workspaces store these numbers.
enum class CellKind : std::uint8_t {
  kBlank,
  kText,
  kUntyped,  // text from CSV, which may stand for a number or a date
  kNumber,   // as in JSON
  kBoolean,  // true or false, in either letter case
  kTime,     // 2024-03-21, 2024-03-21 18:00:00.250 or 255:10:10
  kJson,     // a list or an object
  kCode,     // a sheet's number with a format such as 00000
};

/// Before the number of one of Excel's own formats.
inline constexpr char kBuiltInFormat = '\1';

/// A cell as its file had it: neither trimmed, rounded nor divided into a list.
struct OriginalCell {
  std::size_t column = 0;
  CellKind kind = CellKind::kBlank;
  std::string text;
  std::string format;  // Excel's code for how it is shown; empty for the usual way
};

/// A column of delimited text or of a sheet.
struct Heading {
  std::string written;
  std::string name;  // of its cells; empty if they are dropped
};

}  // namespace topicsmith
