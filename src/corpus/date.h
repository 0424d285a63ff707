#pragma once

#include <cstdint>
#include <string>

namespace topicsmith {

/// YYYYMMDD, with 00 for a month or day that is not known, and 0 for no date. So dates compare as numbers.
using Date = std::int32_t;

/// 2024-03-01, 2024-03 or 2024.
std::string iso_date(Date date);

/// The last date within the year or month that `date` stands for.
inline Date end_of(Date date) { return date + (date % 10'000 == 0 ? 9900 : 0) + (date % 100 == 0 ? 99 : 0); }

}  // namespace topicsmith
