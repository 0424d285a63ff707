#include "topicsmith/formats/tables/unix_times.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/formats/tables/dates.h"

namespace topicsmith {
namespace {

/// 0 if it is too far off.
Date date_in_unit(double number, std::size_t unit) {
  const double seconds = number / kTicksPerSecond.at(unit);
  return std::abs(seconds) < kMostUnixSeconds ? date_of_day(static_cast<int>(std::floor(seconds / kDaySeconds))) : 0;
}

}  // namespace

void UnixTimes::add(std::uint64_t row, double number, Date alone) {
  const Number entry{row, number, alone};
  numbers_.write_values<Number>(numbers_.size() / sizeof entry, {&entry, 1});
  all_are_dates_ = all_are_dates_ && alone != 0;
  if (std::abs(number) < 1e8 || (number >= 1e13 && number < 3e13)) return;  // years, days and 20240321103000
  for (std::size_t unit = 0; unit < votes_.size(); ++unit) {
    const Date date = date_in_unit(number, unit);
    if (date == 0) continue;
    Votes& votes = votes_.at(unit);
    votes = {votes.count + 1, std::min(votes.first, date), std::max(votes.last, date)};
    return;
  }
}

bool UnixTimes::settle(FunctionRef<void(std::uint64_t, Date)> change) {
  const auto all_votes = std::exchange(votes_, {});
  // The finer unit wins a tie.
  const auto winner = std::ranges::max_element(all_votes.rbegin(), all_votes.rend(), {}, &Votes::count);
  const std::uint64_t end = numbers_.size() / sizeof(Number);
  const std::uint64_t begin = std::exchange(settled_, end);
  bool all_are_dates = std::exchange(all_are_dates_, true);
  std::uint64_t times = 0;
  for (const Votes& votes : all_votes) times += votes.count;
  if (2 * times < end - begin || times == 0) return all_are_dates;

  const auto is_near = [&](Date date) { return date >= winner->first - 1'00'00 && date <= winner->last + 1'00'00; };
  all_are_dates = true;
  for (std::uint64_t i = begin; i < end; ++i) {
    Number number;
    numbers_.read_values<Number>(i, {&number, 1});
    const auto alone = static_cast<Date>(number.alone);
    Date date = date_in_unit(number.value, static_cast<std::size_t>(all_votes.rend() - winner - 1));
    // Joined exports may differ in their units, and 0 often stands for no date.
    if (!is_near(date) && (date == 0 || is_near(alone) || number.value == 0)) date = alone;
    if (date != alone) change(number.row, date);
    all_are_dates = all_are_dates && (date != 0 || number.value == 0);
  }
  return all_are_dates;
}

}  // namespace topicsmith
