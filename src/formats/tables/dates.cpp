#include "topicsmith/formats/tables/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

int number_of(std::string_view digits) {
  return digits.size() > 4 ? -1 : static_cast<int>(parse_count(digits).value_or(0));
}

/// Two digits are read as spreadsheets read them.
int year_of(std::string_view digits) {
  if (digits.size() != 2) return digits.size() == 4 ? number_of(digits) : 0;
  return number_of(digits) + (number_of(digits) < 50 ? 2000 : 1900);
}

Date month_of(int year, int month) { return year > 0 && month >= 1 && month <= 12 ? year * 10'000 + month * 100 : 0; }

Date day_of(int year, int month, int day) {
  if (month_of(year, month) == 0 || day < 1 || day > 31) return 0;
  return (std::chrono::year(year) / month / day).ok() ? month_of(year, month) + day : 0;
}

/// Each kind of number has a range of its own.
std::optional<Date> from_number(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < 1000 || text.starts_with('0')) return std::nullopt;
  const double value = *number;
  const int whole = static_cast<int>(std::min(value, 1e9));
  if (value < 3000) return value == whole ? std::optional(whole * 10'000) : std::nullopt;
  if (value >= 1e4 && value < 1e5) return date_of_day(whole - kSheetDayOf1970);
  if (value >= 1e13 && value < 3e13) return from_number(text.substr(0, 8));
  if (value >= 1900'00 && value < 2100'00) return month_of(whole / 100, whole % 100);
  if (value >= 1e7 && value < 1e8) return day_of(whole / 10'000, whole / 100 % 100, whole % 100);
  for (const double per_second : kTicksPerSecond) {
    if (value >= 1e8 * per_second && value < kMostUnixSeconds * per_second)
      return date_of_day(static_cast<int>(value / per_second / kDaySeconds));
  }
  return 0;
}

int month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> kNames{"january январь января",
                                                    "february февраль февраля",
                                                    "march март марта",
                                                    "april апрель апреля",
                                                    "may май мая",
                                                    "june июнь июня",
                                                    "july июль июля",
                                                    "august август августа",
                                                    "september сентябрь сентября",
                                                    "october октябрь октября",
                                                    "november ноябрь ноября",
                                                    "december декабрь декабря"};
  const std::size_t three_letters = static_cast<unsigned char>(word[0]) < 0x80 ? 3 : 6;
  for (int month = 1; month <= 12 && word.size() >= three_letters; ++month) {
    const auto starts_so = [&](std::string_view name) { return name.starts_with(word); };
    if (std::ranges::any_of(split(kNames.at(month - 1)), starts_so)) return month;
  }
  return 0;
}

struct DateParts {
  std::vector<std::string_view> numbers;  // without those of the time and its zone
  int month = 0;
};

std::optional<DateParts> scan_date(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr std::string_view kFillers =
      "mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday st nd rd "
      "th "
      "of at г год года в";
  DateParts parts;
  bool after_time = false;
  while (!(text = text.substr(std::min(text.find_first_not_of(" ,./-()'"), text.size()))).empty()) {
    std::size_t end = text.find_first_not_of(kDigits);
    if (end == 0) {
      end = text.find_first_of(" ,./-()'0123456789");
      const std::string_view word = text.substr(0, end);
      if (const int month = month_named(word); month > 0) {
        parts.month = month;
      } else if (word == "t" && !parts.numbers.empty()) {
        break;
      } else if (!after_time && !is_one_of(word, kFillers)) {
        return std::nullopt;
      }
    } else if (end < text.size() && text[end] == ':') {
      if (parts.numbers.size() + (parts.month > 0 ? 1 : 0) >= 3) break;
      after_time = true;
      end = text.find(' ');
      if (text.find(" +") == end || text.find(" -") == end) end = text.find(' ', std::min(end, text.size()) + 1);
    } else {
      parts.numbers.push_back(text.substr(0, end));
    }
    text.remove_prefix(std::min(end, text.size()));
  }
  return parts;
}

Date with_month_name(int month, std::span<const std::string_view> numbers) {
  if (numbers.size() == 1) return number_of(numbers[0]) > 31 ? month_of(year_of(numbers[0]), month) : 0;  // or a day
  if (numbers.size() != 2) return 0;
  const std::size_t year = numbers[0].size() == 4 ? 0 : 1;
  return day_of(year_of(numbers[year]), month, number_of(numbers[1 - year]));
}

}  // namespace

DateReadings parse_date(std::string_view text) {
  text = trim_spaces(text);
  if (text.size() > 80) return {};
  if (const auto date = from_number(text)) return {*date, *date};
  const std::string lower = unicode_lower(text);
  const auto parts = scan_date(lower);
  if (!parts) return {};
  const std::vector<std::string_view>& numbers = parts->numbers;
  if (parts->month > 0) {
    const Date date = with_month_name(parts->month, numbers);
    return {date, date};
  }
  const auto at = [&](std::size_t i) { return number_of(numbers[i]); };
  Date date = 0;
  if (numbers.size() == 1 && numbers[0].size() == 8) date = from_number(numbers[0]).value_or(0);
  if (numbers.size() == 2 && numbers[0].size() == 4) date = month_of(at(0), at(1));
  if (numbers.size() == 2 && numbers[1].size() == 4) date = month_of(at(1), at(0));
  if (numbers.size() == 3 && numbers[0].size() == 4) date = day_of(at(0), at(1), at(2));
  if (numbers.size() != 3 || numbers[0].size() == 4) return {date, date};

  return {day_of(year_of(numbers[2]), at(1), at(0)), day_of(year_of(numbers[2]), at(0), at(1)),
          *numbers[0].end() == '.' ? 1 : 0};
}

bool means_missing(std::string_view text) {
  text = trim_spaces(text);
  return text.empty() || is_one_of(ascii_lower(text), "nat nan na n/a #n/a null none - — unknown 0000-00-00");
}

}  // namespace topicsmith
