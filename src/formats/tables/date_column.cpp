#include "topicsmith/formats/tables/date_column.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {

DateReadings DateColumn::add(std::string_view text, const SourceLine& place) {
  DateReadings date = text.empty() ? DateReadings{} : parse_date(text);
  const auto keep = [&](std::optional<Example>& first) {
    if (!first) first = {place, std::string(text)};
  };
  if (const auto order = reading_.options.date_order) {
    date.day_first = date.month_first = order == DateOrder::kDayFirst ? date.day_first : date.month_first;
  }
  const std::uint64_t row = readings_.size() / sizeof date;
  // 03.2024 is a month, and 2024.03 too.
  const auto number =
      text.size() <= 7 && date.day_first % 100 == 0 && date.is_date() ? std::nullopt : parse_number(text);
  if (number) {
    if (place.file != file_) settle_numbers();
    file_ = place.file;
    numbers_.add(row, *number, date.day_first);
  }
  if (!date.is_date()) {
    if (number) keep(odd_number_);
    if (!number && !has_refused_ && !means_missing(text)) refuse({place, std::string(text)});
  } else if (date.day_first == 0 || date.month_first == 0) {
    keep(only_.at(date.day_first == 0 ? 1 : 0));
  } else if (date.day_first != date.month_first && date.has_dots == 0) {
    keep(ambiguous_);
  }
  any_ = any_ || date.is_date();
  readings_.write_values<DateReadings>(row, {&date, 1});
  return date;
}

void DateColumn::settle_numbers() {
  const bool all_are_dates = numbers_.settle([&](std::uint64_t row, Date day) {
    const DateReadings date{day, day};
    readings_.write_values<DateReadings>(row, {&date, 1});
    any_ = true;
  });
  const std::optional<Example> odd = std::exchange(odd_number_, {});
  if (!all_are_dates && odd && !has_refused_) refuse(*odd);
}

void DateColumn::refuse(const Example& example) {
  has_refused_ = true;
  complain(example, "is not a date. Write it as 2024-03-01 or leave it empty");
}

bool DateColumn::settle(std::optional<DateOrder> usual) {
  settle_numbers();
  if (only_[0] && only_[1]) {
    complain(*only_[1], fmt::format("starts with its month, but {} at {} with its day. Write them alike",
                                    quote(only_[0]->text), only_[0]->place.describe()));
  } else if (only_[0] || only_[1]) {
    order_ = only_[0] ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    if (usual && usual != order_) note_other_order(only_[0] ? *only_[0] : *only_[1]);
  } else if (usual) {
    order_ = usual;
  } else if (ambiguous_) {
    complain(*ambiguous_, "may start with its day or its month. Add ‹date_order=dmy› or ‹date_order=mdy›");
  }
  return any_;
}

void DateColumn::note_other_order(const Example& proof) {
  const bool day_first = order_ == DateOrder::kDayFirst;
  reading_.note(fmt::format(
      "{}: {} starts with its {}, so all these dates are read so, though the workspace's start with their {}",
      proof.place.describe(), quote(proof.text), day_first ? "day" : "month", day_first ? "month" : "day"));
}

void DateColumn::for_each(FunctionRef<void(Date)> visit) const {
  constexpr std::uint64_t kRowsAtOnce = 1 << 14;
  const std::uint64_t rows = readings_.size() / sizeof(DateReadings);
  for (std::uint64_t first = 0; first < rows; first += kRowsAtOnce) {
    std::vector<DateReadings> dates(std::min(kRowsAtOnce, rows - first));
    readings_.read_values<DateReadings>(first, dates);
    for (DateReadings date : dates) {
      if (!order_ && date.day_first != date.month_first && date.has_dots == 0) date = {};
      visit(order_ == DateOrder::kMonthFirst ? date.month_first : date.day_first);
    }
  }
}

void DateColumn::complain(const Example& example, const std::string& cause) {
  const std::string message = quote(example.text) + " " + cause;
  if (reading_.options.fields.date) throw InputError(example.place, message);
  reading_.note(fmt::format("{}: {}. For now, such documents have no date", example.place.describe(), message));
}

}  // namespace topicsmith
