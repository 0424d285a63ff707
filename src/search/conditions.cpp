#include "topicsmith/search/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <compare>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

/// A condition, with its value read once for all the column's.
class FieldTest {
 public:
  FieldTest(const Condition& condition, const FieldColumn& column)
      : condition_(&condition),
        column_(&column),
        numbers_(&column.numbers()),
        folded_(value_key(condition.value)),
        gist_(ValueGist::of(condition.value)),
        number_(parse_typed_number(condition.value)),
        date_(clear_date(condition.value)),
        is_equality_(condition.is_equality()) {}

  [[nodiscard]] bool holds(std::size_t value) const {
    const std::string& relation = condition_->relation;
    const std::partial_ordering order = compare(column_->gist(value), column_->value(value));
    return (std::is_lt(order) && relation[0] == '<') || (std::is_gt(order) && relation[0] == '>') ||
           (std::is_eq(order) && relation.back() == '=');
  }

 private:
  /// A date equals the year or month that it lies in. Numbers compare as numbers, but the code 007 is not 7.
  [[nodiscard]] std::partial_ordering compare(const ValueGist& own, const std::string& value) const {
    if (own.date != 0 && date_ != 0) {
      const Date day = is_equality_ ? own.date : start_of(own.date);  // February lies in date>=2024-02-01
      return day > end_of(date_) ? std::strong_ordering::greater : std::min(day, date_) <=> date_;
    }
    if (!std::isnan(own.plain) && !std::isnan(gist_.plain)) return own.plain <=> gist_.plain;
    if (!is_equality_ && !own.is_number && date_ != 0 && parse_date(value).day_first != 0) {
      throw UsageError(
          fmt::format("{} has the date {}, which may start with its day or its month. Write its dates as 2024-03-01",
                      quote(condition_->field), quote(value)));
    }
    if (own.is_number && number_ && !(is_equality_ && (is_code(value) || is_code(condition_->value))))
      return compare_numbers(parse_typed_number(value).value(), value);
    if (is_equality_ ? own.key != gist_.key : number_.has_value()) return std::partial_ordering::unordered;
    return value_key(value) <=> folded_;
  }

  [[nodiscard]] std::partial_ordering compare_numbers(const TypedNumber& own, const std::string& text) const {
    if (own.unit != number_->unit && !(numbers_->is_usual(own) && numbers_->is_usual(*number_))) {
      if (is_equality_ || !number_->unit.empty() || !numbers_->mixes_units()) return std::partial_ordering::unordered;
      throw UsageError(fmt::format("{} has numbers in several units, such as {}. Give the condition one of them",
                                   quote(condition_->field), quote(text)));
    }
    if (numbers_->is_open(own) && !numbers_->is_open(*number_) && number_->value != 0) {
      throw UsageError(fmt::format(
          "{} has {}, and none of its numbers tells whether the comma marks decimals or thousands. Write the "
          "condition's number alike, as 1,000",
          quote(condition_->field), quote(text)));
    }
    return numbers_->value(own) <=> numbers_->value(*number_);
  }

  const Condition* condition_;
  const FieldColumn* column_;
  const FieldNumbers* numbers_;
  std::string folded_;
  ValueGist gist_;
  std::optional<TypedNumber> number_;
  Date date_;
  bool is_equality_;
};

}  // namespace

Condition Condition::parse(std::string_view text) {
  const std::size_t begin = std::min(text.find_first_of("=<>"), text.find("!="));
  if (begin == 0 || begin == std::string_view::npos || is_one_of(text.substr(begin, 2), "<> => =<")) {
    throw UsageError(quote(text) + " is not a condition such as label=sport, year>=2020 or label!=sport");
  }
  const std::size_t size = text.substr(begin + 1).starts_with('=') ? 2 : 1;
  const std::string_view relation = text.substr(begin, size);
  return {std::string(trim(text.substr(0, begin))), relation == "==" ? "=" : std::string(relation),
          std::string(trim(text.substr(begin + size)))};
}

std::vector<std::vector<Condition>> group_alternatives(std::span<const Condition> conditions) {
  std::vector<std::vector<Condition>> groups;
  for (const Condition& condition : conditions) {
    const auto group = std::ranges::find_if(groups, [&](const std::vector<Condition>& known) {
      return condition.relation == "=" && known[0].relation == "=" &&
             field_key(known[0].field) == field_key(condition.field);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(condition);
  }
  return groups;
}

DocumentSet documents_meeting(std::span<const Condition> alternatives, const FieldColumn& column,
                              const DocumentFields& fields, const Context& context) {
  std::vector<FieldTest> tests;
  for (const Condition& condition : alternatives) {
    if (fields.is_date(condition.field) && clear_date(condition.value) == 0)
      throw UsageError("write the date " + quote(condition.value) + " as 2024-03-01, 2024-03 or 2024");
    tests.emplace_back(condition, column);
  }
  if (column.size() == 0) fields.refuse(alternatives[0].field);
  return column.documents_with(
      [&](std::size_t value) {
        return std::ranges::any_of(tests, [&](const FieldTest& test) { return test.holds(value); });
      },
      context);
}

}  // namespace topicsmith
