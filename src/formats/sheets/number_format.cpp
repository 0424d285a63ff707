#include "topicsmith/formats/sheets/number_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/date.h"
#include "topicsmith/formats/tables/dates.h"

namespace topicsmith {
namespace {

/// The part of a format code that is for positive numbers.
struct FormatSection {
  std::string signs;  // in lower case, without text, colours and countries
  std::string mask;   // the text too, with a zero byte for each 0
  bool has_elapsed_time = false;
  bool has_condition = false;

  explicit FormatSection(std::string_view code) {
    while (!code.empty() && code[0] != ';') code.remove_prefix(std::min(take(code), code.size()));
    signs = ascii_lower(signs);
  }

  /// Returns the size of what the code starts with.
  std::size_t take(std::string_view code) {
    const auto until = [&](char end) { return code.substr(1, code.find(end, 1) - 1); };
    const std::size_t character =
        code.size() - trim_continuation(code.substr(std::min<std::size_t>(2, code.size()))).size();
    switch (code[0]) {
      case '"':
        mask += until('"');
        return until('"').size() + 2;
      case '[':
        has_elapsed_time = has_elapsed_time || is_one_of(ascii_lower(until(']')), "h hh m mm s ss");
        has_condition = has_condition || code.find_first_of("<>=") == 1;
        return until(']').size() + 2;
      case '\\':
        mask += code.substr(1, character - 1);
        return character;
      case '_':  // padding
      case '*':
        return character;
      default:
        signs += code[0];
        mask += code[0] == '0' ? '\0' : code[0];
        return 1;
    }
  }

  static std::string_view trim_continuation(std::string_view text) {
    while (!text.empty() && continues_character(text[0])) text.remove_prefix(1);
    return text;
  }
};

std::string sheet_date(int day, bool from_1904) {
  // Excel counts a 29 February 1900, which never was.
  const int day_of_1970 = from_1904 ? 24'107 : kSheetDayOf1970 - static_cast<int>(day > 0 && day < 60);
  return iso_date(date_of_day(day - day_of_1970));
}

}  // namespace

std::string general_number(double value) {
  if (value == 0) return "0";
  return std::abs(value) < 1e18 && std::abs(value) >= 1e15 ? fmt::format("{:.0f}", value)
                                                           : fmt::format("{:.15g}", value);
}

std::string rounded_number(double value, int decimals) {
  if (std::abs(value) * std::pow(10, decimals) >= 1e14) return general_number(value);
  const std::string text = fmt::format("{:.{}f}", value * (1 + 1e-15), decimals);
  return text.starts_with('-') && text.find_first_of("123456789") == std::string::npos ? text.substr(1) : text;
}

std::string plain_moment(std::string_view iso) {
  const std::size_t mark = iso.find('T');
  if (mark == std::string_view::npos) return std::string(iso);
  const std::string_view time = utf8_prefix(iso.substr(mark + 1), 8);
  if (mark == 0) return std::string(time);
  return std::string(iso.substr(0, mark)).append(time == "00:00:00" ? "" : " " + std::string(time));
}

std::string clock_time(double seconds) {
  const std::int64_t whole = std::llround(std::min(std::abs(seconds), 1e15));
  return fmt::format("{}{:02}:{:02}:{:02}", seconds < 0 ? "-" : "", whole / 3600, whole / 60 % 60, whole % 60);
}

OriginalCell exact_number(double value) {
  const bool is_small_and_whole = std::abs(value) < 1e10 && value == std::trunc(value);
  if (is_small_and_whole) return {0, CellKind::kNumber, std::to_string(static_cast<std::int64_t>(value))};
  // With a format, a long one is known to have been a number in a sheet.
  return {0, CellKind::kNumber, fmt::format("{}", value), std::abs(value) < 1e15 ? "" : "0"};
}

OriginalCell exact_moment(std::string_view iso) {
  std::string text = plain_moment(iso);
  const std::size_t point = std::min(iso.find('.'), iso.size());
  if (const std::string_view fraction = trim(iso.substr(point, 4), "Z0"); fraction.size() > 1)
    text.append(text.find(':') == std::string::npos ? " 00:00:00" : "").append(fraction);
  return {0, CellKind::kTime, std::move(text)};
}

OriginalCell exact_duration(double seconds) {
  const std::int64_t thousandths = std::llround(std::min(std::abs(seconds), 1e12) * 1000);
  const std::int64_t whole = thousandths / 1000;
  const std::string fraction = thousandths % 1000 == 0 ? "" : fmt::format(".{:03}", thousandths % 1000);
  return {0, CellKind::kTime, (seconds < 0 ? "-" : "") + clock_time(static_cast<double>(whole)) + fraction};
}

NumberFormat::NumberFormat(std::string_view code) : code_(utf8_prefix(code, 255)) {
  FormatSection section(code_);
  const auto has = [&](std::string_view any) { return section.signs.find_first_of(any) != std::string::npos; };
  if (section.signs.find("general") != std::string::npos || has("@")) return;
  if (section.has_elapsed_time) {
    kind_ = Kind::kDuration;
  } else if (has("hs")) {
    kind_ = has("yd") ? Kind::kMoment : Kind::kTime;
  } else if (has("ydm") && !has("0#")) {
    kind_ = Kind::kDay;
  } else if (has("0#?") && !has("e/") && !section.has_condition) {  // fractions and powers stay general
    take_digits(section.signs, std::move(section.mask));
  }
}

void NumberFormat::take_digits(std::string_view signs, std::string mask) {
  if (signs.substr(signs.find_last_of("0#?") + 1).starts_with(',')) return;  // it shows thousands or millions
  if (signs.find_first_of(".,%#?") == std::string_view::npos && std::ranges::count(signs, '0') > 1) {
    kind_ = Kind::kMask;
    mask_ = std::move(mask);
    return;
  }
  kind_ = Kind::kDigits;
  is_percent_ = signs.find('%') != std::string_view::npos;
  for (const char sign : signs.substr(std::min(signs.find('.'), signs.size()))) {
    least_decimals_ += sign == '0' ? 1 : 0;
    most_decimals_ += sign == '0' || sign == '#' || sign == '?' ? 1 : 0;
  }
}

// ECMA-376, part 1, 18.8.30. Those from 27 to 36, 50 to 58 and 71 to 81 are East Asian and Thai.
NumberFormat NumberFormat::built_in(std::uint64_t id) {
  const std::string number = std::to_string(id);
  NumberFormat format;
  for (const auto& [ids, code] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"1 3 5 6 37 38 41 42", "0"},
           {"2 4 7 8 39 40 43 44", "0.00"},
           {"9", "0%"},
           {"10", "0.00%"},
           {"14 15 16 17 27 28 29 30 31 36 50 51 52 53 54 55 56 57 58 71 72 73 74 81", "d"},
           {"18 19 20 21 32 33 34 35 45 47 75 76 78 80", "h"},
           {"22 77", "d h"},
           {"46 79", "[h]"},
       }) {
    if (is_one_of(number, ids)) format = NumberFormat(code);
  }
  if (id > 0 && id < 82) format.code_ = kBuiltInFormat + number;
  return format;
}

std::string NumberFormat::show(std::string_view stored, bool from_1904, SheetNumbers numbers) const {
  const bool is_whole = !stored.empty() && stored.find_first_not_of("0123456789") == std::string_view::npos;
  const bool is_general = kind_ == Kind::kGeneral || (kind_ == Kind::kDigits && numbers == SheetNumbers::kExact);
  if (is_whole && (is_general || (kind_ == Kind::kDigits && stored.size() > 14))) return std::string(stored);
  const std::optional<double> value = parse_number(stored);
  if (!value) return std::string(stored);
  if (is_general) return general_number(*value);
  if (kind_ == Kind::kDigits) return show_digits(*value);
  if (kind_ != Kind::kMask) return show_time(*value, from_1904);
  const bool is_code = *value >= 0 && *value < 1e18 && *value == std::trunc(*value);
  return is_code ? show_masked(general_number(*value)) : general_number(*value);
}

OriginalCell NumberFormat::exact(std::string_view stored, bool from_1904) const {
  const std::optional<double> value = parse_number(stored);
  if (!value) return {};
  const bool is_time = kind_ >= Kind::kDay && *value >= -500'000 && *value <= 2'957'000;
  OriginalCell cell = is_time ? exact_time(*value, from_1904) : exact_number(*value);
  if (kind_ == Kind::kMask) cell.kind = CellKind::kCode;
  if (!code_.empty()) cell.format = code_;
  return cell;
}

OriginalCell NumberFormat::exact_time(double days, bool from_1904) const {
  if (kind_ == Kind::kDuration || (days >= 0 && days < 1 && (kind_ == Kind::kTime || !from_1904)))
    return exact_duration(days * kDaySeconds);
  const double seconds = std::round(days * kDaySeconds * 1000) / 1000;
  const int day = static_cast<int>(std::floor(seconds / kDaySeconds));
  const std::string clock = exact_duration(seconds - day * kDaySeconds).text;
  return {0, CellKind::kTime, sheet_date(day, from_1904) + (clock == "00:00:00" ? "" : " " + clock)};
}

std::string NumberFormat::show_time(double days, bool from_1904) const {
  if (kind_ == Kind::kDuration) return clock_time(days * kDaySeconds);
  if (days < -500'000 || days > 2'957'000) return general_number(days);  // before 531, or near 9999
  const double seconds = std::round(days * kDaySeconds);
  const int day = static_cast<int>(std::floor(seconds / kDaySeconds));
  const double of_day = seconds - day * kDaySeconds;
  if (kind_ == Kind::kTime || (day == 0 && !from_1904 && of_day > 0)) return clock_time(of_day);
  if (day == 0 && !from_1904) return "";  // a formula that refers to an empty cell
  const std::string date = sheet_date(day, from_1904);
  return kind_ == Kind::kDay || of_day == 0 ? date : date + " " + clock_time(of_day);
}

std::string NumberFormat::show_digits(double value) const {
  if (std::abs(value) >= 1e14) return general_number(value);
  std::string text = rounded_number(is_percent_ ? 100 * value : value, most_decimals_);
  if (const std::size_t point = text.find('.'); point != std::string::npos && text.find('e') == std::string::npos) {
    while (text.ends_with('0') && std::cmp_greater(text.size() - point - 1, least_decimals_)) text.pop_back();
    if (text.ends_with('.')) text.pop_back();
  }
  return is_percent_ ? text + "%" : text;
}

std::string NumberFormat::show_masked(std::string_view digits) const {
  std::string text = mask_;
  const std::size_t first = text.find('\0');
  for (std::size_t i = text.size(); i-- > first;) {
    if (text[i] != '\0') continue;
    text[i] = digits.empty() ? '0' : digits.back();
    if (!digits.empty()) digits.remove_suffix(1);
  }
  return text.insert(first, digits);
}

}  // namespace topicsmith
