#include "topicsmith/search/field_values.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr std::string_view kUnitSigns = "% $ € £ ¥ ₽ ₹ ₩ ₺ ₴ ₪ us$ r$ c$ a$ usd eur gbp chf rub";

/// What a field's numbers say of how they are written.
struct NumberEvidence {
  std::size_t numbers = 0;
  std::map<char, std::size_t> decimals;
  std::map<std::string, std::size_t> units;
  bool has_bare = false;         // 7
  bool has_hundreds = false;     // 950
  bool has_round_point = false;  // 1.250

  void add(const TypedNumber& number, std::size_t times) {
    numbers += times;
    if (number.decimal != 0) decimals[number.decimal] += times;
    if (!number.unit.empty()) units[number.unit] += times;
    has_bare = has_bare || (number.decimal == 0 && number.doubtful == 0);
    has_hundreds = has_hundreds || (number.decimal == 0 && number.doubtful == 0 && std::abs(number.value) >= 100);
    has_round_point = has_round_point || (number.doubtful == '.' && static_cast<int>(number.value) % 10 == 0);
  }
};

}  // namespace

std::string value_key(std::string_view text) {
  const std::string folded = fold_case(text);
  std::string key;
  for (const std::string_view word : split(folded)) key.append(key.empty() ? "" : " ").append(word);
  for (const std::string_view stop : {".", "。"}) {
    if (key.size() > stop.size() && key.ends_with(stop) && !key.ends_with("..")) key.resize(key.size() - stop.size());
  }
  return key;
}

std::optional<TypedNumber> parse_typed_number(std::string_view text) {
  if (text.size() > 80) return std::nullopt;
  const bool is_plain = text.find_first_not_of("0123456789.,-") == std::string_view::npos;
  const std::string folded = is_plain ? std::string(text) : fold_case(text);
  text = trim(folded);
  const bool is_percent = text.ends_with('%');
  if (is_percent) text.remove_suffix(1);
  const std::optional<Money> money = parse_money(text);
  if (!money) return std::nullopt;
  const std::string_view unit = money->currency;
  // A word before a number makes a name of it, as in Q1.
  const bool is_before = !unit.empty() && text.find(unit) < text.find_first_of("0123456789");
  if (is_before ? !is_one_of(unit, kUnitSigns) : unit.size() > 12) return std::nullopt;
  return TypedNumber{money->value, money->decimal, money->doubtful, is_percent ? "%" : std::string(trim(unit, "."))};
}

bool is_code(std::string_view text) {
  return std::ranges::count_if(text, is_digit) > 15 || (text.size() > 1 && text[0] == '0' && is_digit(text[1]));
}

Date clear_date(std::string_view text) {
  const DateReadings date = parse_date(text);
  if (date.day_first == 0 || date.month_first == 0) return std::max(date.day_first, date.month_first);
  return date.day_first == date.month_first || date.has_dots != 0 ? date.day_first : 0;
}

double FieldNumbers::value(const TypedNumber& number) const {
  return number.doubtful != 0 && number.doubtful == convention().decimal ? number.value / 1000 : number.value;
}

bool FieldNumbers::is_open(const TypedNumber& number) const {
  return number.doubtful == ',' && convention().commas_are_open;
}

bool FieldNumbers::is_usual(const TypedNumber& number) const {
  return number.unit.empty() || number.unit == convention().unit;
}

const FieldNumbers::Convention& FieldNumbers::convention() const {
  // On one thread, since a parallel loop here could take up a task that waits for this very call.
  std::call_once(found_, [this] { convention_ = find_convention(); });
  return convention_;
}

FieldNumbers::Convention FieldNumbers::find_convention() const {
  NumberEvidence seen;
  for (std::size_t i = 0; i < field_.size(); ++i) {
    if (const auto number = parse_typed_number(field_.value(i))) seen.add(*number, field_.uses(i));
  }
  Convention found;
  if (!seen.decimals.empty()) {
    found.decimal = seen.decimals[','] > seen.decimals['.'] ? ',' : '.';
  } else if (seen.has_bare) {
    // Whoever writes 950 without decimals would not write 1.25 with three.
    found.decimal = seen.has_round_point && seen.has_hundreds ? ',' : '.';
  } else {
    found.commas_are_open = true;
  }
  std::size_t with_units = 0;
  for (const auto& [unit, count] : seen.units) with_units += count;
  const bool mostly = 2 * with_units > seen.numbers;
  // A stray word is no unit, as in 12A among house numbers.
  if (!mostly) std::erase_if(seen.units, [](const auto& unit) { return !is_one_of(unit.first, kUnitSigns); });
  if (seen.units.size() == 1) found.unit = seen.units.begin()->first;
  found.mixes_units = seen.units.size() > 1;
  return found;
}

}  // namespace topicsmith
