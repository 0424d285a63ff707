#pragma once

#include <array>
#include <string_view>

#include "topicsmith/corpus/date.h"

namespace topicsmith {

inline constexpr double kDaySeconds = 86'400;
/// Of 1 January 1970, as spreadsheets count days.
inline constexpr int kSheetDayOf1970 = 25'569;
/// The units that Unix times come in.
inline constexpr std::array kTicksPerSecond{1.0, 1e3, 1e6, 1e9};
inline constexpr double kMostUnixSeconds = 5e9;  // from 1811 to 2128

/// What a date's text can mean. The two differ for the likes of 1/2/2024; a reading that is impossible is 0.
struct DateReadings {
  Date day_first = 0;
  Date month_first = 0;
  std::int32_t has_dots = 0;  // 1 for 1.2.2024: those who write so put the day first, as a rule

  [[nodiscard]] bool is_date() const { return day_first != 0 || month_first != 0; }
  bool operator==(const DateReadings&) const = default;
};

/// Reads the usual spellings, in English and Russian, and Unix and Excel times. The time of day is passed over.
/// Both readings are 0 if the text is no date.
DateReadings parse_date(std::string_view text);

/// Whether the text is one of the ways in which tables say that there is no value.
bool means_missing(std::string_view text);

}  // namespace topicsmith
