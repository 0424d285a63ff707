#include "topicsmith/corpus/date.h"

#include <fmt/core.h>

#include <chrono>

namespace topicsmith {

std::string iso_date(Date date) {
  std::string text = fmt::format("{:04}-{:02}-{:02}", date / 10'000, date / 100 % 100, date % 100);
  while (text.ends_with("-00")) text.resize(text.size() - 3);
  return text;
}

Date period_of(Date date, Period period) {
  const int month = date / 100 % 100;
  if (period == Period::kYear) return date / 10'000 * 10'000;
  if (month == 0) return 0;
  if (period >= Period::kMonth) return (date / 100 - (period == Period::kQuarter ? (month - 1) % 3 : 0)) * 100;
  if (date % 100 == 0) return 0;
  return period == Period::kDay ? date : date_of_day(day_number(date) - weekday_of(date));
}

std::string period_name(Date start, Period period) {
  return period == Period::kQuarter ? fmt::format("{:04}-Q{}", start / 10'000, (start / 100 % 100 + 2) / 3)
                                    : iso_date(start);
}

int day_number(Date date) {
  const int month = date / 100 % 100;
  const int middle = month == 0 ? 1 : 15;
  const std::chrono::sys_days day =
      std::chrono::year(date / 10'000) / (month == 0 ? 7 : month) / (date % 100 == 0 ? middle : date % 100);
  return static_cast<int>(day.time_since_epoch().count());
}

Date date_of_day(int number) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(number))};
  return static_cast<int>(date.year()) * 10'000 +
         static_cast<int>(static_cast<unsigned>(date.month()) * 100 + static_cast<unsigned>(date.day()));
}

}  // namespace topicsmith
