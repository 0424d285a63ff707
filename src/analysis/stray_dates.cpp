#include "topicsmith/analysis/stray_dates.h"

#include <algorithm>
#include <array>
#include <span>

#include "topicsmith/corpus/date.h"

namespace topicsmith {
namespace {

constexpr int kYearOfDays = 366;
constexpr std::size_t kDatesToTellStrays = 10;

/// The zeros and ends of the calendars of .NET, Windows, SQL Server, spreadsheets, Unix and ZIP.
bool is_placeholder_day(int day) {
  constexpr std::array kPlaceholders{10101,    16010101, 17530101, 18991230, 18991231, 19000101,
                                     19040101, 19691231, 19700101, 19800101, 20991231, 99991231};
  return std::ranges::count(kPlaceholders, date_of_day(day)) > 0;
}

std::span<const int> without_placeholders(std::span<const int> days) {
  std::span<const int> rest = days;
  while (!rest.empty() && is_placeholder_day(rest.front())) rest = rest.subspan(1);
  while (!rest.empty() && is_placeholder_day(rest.back())) rest = rest.first(rest.size() - 1);
  // Where years are written as their first days, 1970-01-01 is one of them.
  const auto starts_year = [](int day) { return date_of_day(day) % 10'000 == 101; };
  if (rest.size() < kDatesToTellStrays || std::ranges::all_of(rest, starts_year)) return days;
  const int gap = std::max(kYearOfDays, (rest.back() - rest.front()) / 4);
  return {std::ranges::lower_bound(days, rest.front() - gap), std::ranges::upper_bound(days, rest.back() + gap)};
}

}  // namespace

std::pair<int, int> span_without_strays(std::vector<int> days) {
  std::ranges::sort(days);
  const std::span<const int> kept = without_placeholders(days);
  std::size_t first = std::max<std::size_t>(1, kept.size() / 50);
  if (kept.size() < kDatesToTellStrays || kept[first] == kept[kept.size() - 1 - first])
    return {kept.front(), kept.back()};
  std::size_t last = kept.size() - 1 - first;
  while (true) {
    const int gap = std::max(kYearOfDays, 3 * (kept[last] - kept[first]));
    if (first > 0 && kept[first] - kept[first - 1] <= gap) {
      --first;
    } else if (last + 1 < kept.size() && kept[last + 1] - kept[last] <= gap) {
      ++last;
    } else {
      return {kept[first], kept[last]};
    }
  }
}

}  // namespace topicsmith
