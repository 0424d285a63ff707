#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "topicsmith/formats/tables/table_lines.h"

// A sheet's numbers have the digits that it shows. What depends on the reader's country is left out or made plain:
// there are no thousands separators or currencies, the decimal mark is a point, and dates are as in ISO 8601.
namespace topicsmith {

/// Up to 15 digits, which is all that a spreadsheet shows.
std::string general_number(double value);
/// Halves go away from zero, as they look in decimals: 2.675 gives 2.68.
std::string rounded_number(double value, int decimals);
/// 2024-03-01T10:10:10.5 as 2024-03-01 10:10:10, and midnight as the day alone.
std::string plain_moment(std::string_view iso);
/// 255:10:10.
std::string clock_time(double seconds);

// What such cells hold: every digit, and times to the millisecond.
OriginalCell exact_number(double value);
OriginalCell exact_moment(std::string_view iso);
OriginalCell exact_duration(double seconds);

/// What matters of one of Excel's format codes, such as 0.00% or d-mmm-yy.
class NumberFormat {
 public:
  NumberFormat() = default;
  explicit NumberFormat(std::string_view code);
  static NumberFormat built_in(std::uint64_t id);

  /// `stored` is the number as the file has it. Days count from 1900, or else from 1904.
  [[nodiscard]] std::string show(std::string_view stored, bool from_1904, SheetNumbers numbers) const;
  /// What the cell holds, whatever it shows.
  [[nodiscard]] OriginalCell exact(std::string_view stored, bool from_1904) const;

 private:
  enum class Kind : std::uint8_t { kGeneral, kDigits, kMask, kDay, kMoment, kTime, kDuration };

  void take_digits(std::string_view signs, std::string mask);
  [[nodiscard]] OriginalCell exact_time(double days, bool from_1904) const;
  [[nodiscard]] std::string show_time(double days, bool from_1904) const;
  [[nodiscard]] std::string show_digits(double value) const;
  [[nodiscard]] std::string show_masked(std::string_view digits) const;

  std::string code_;  // as an OriginalCell has it
  Kind kind_ = Kind::kGeneral;
  int least_decimals_ = 0;
  int most_decimals_ = 0;
  bool is_percent_ = false;
  std::string mask_;  // of a code such as 00000 or "A-"000, with a zero byte for each digit
};

}  // namespace topicsmith
