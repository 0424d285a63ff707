#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/base/choices.h"

namespace topicsmith {

/// YYYYMMDD, with 00 for a month or day that is not known, and 0 for no date. So dates compare as numbers.
using Date = std::int32_t;

/// 2024-03-01, 2024-03 or 2024.
std::string iso_date(Date date);

/// The first day of the year or month that `date` stands for.
inline Date start_of(Date date) { return date + (date % 10'000 == 0 ? 100 : 0) + (date % 100 == 0 ? 1 : 0); }
/// The last date within the year or month that `date` stands for.
inline Date end_of(Date date) { return date + (date % 10'000 == 0 ? 9900 : 0) + (date % 100 == 0 ? 99 : 0); }

enum class Period : std::uint8_t { kDay, kWeek, kMonth, kQuarter, kYear };

constexpr Choices choices_of(Period /*any*/) { return {"period", "day week month quarter year"}; }

/// The day, Monday or month that the date's period starts with, or its year; 0 if the date is too vague to tell.
Date period_of(Date date, Period period);
/// As iso_date, or 2024-Q3.
std::string period_name(Date start, Period period);

/// Since 1970; of its middle, for a month or a year.
int day_number(Date date);
Date date_of_day(int number);
/// 0 for Monday.
inline int weekday_of(Date date) { return ((day_number(date) + 3) % 7 + 7) % 7; }

}  // namespace topicsmith
