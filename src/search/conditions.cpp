#include "topicsmith/search/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <memory>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

/// 0 unless the text has just one reading as a date.
Date clear_date(std::string_view text) {
  const DateReadings date = parse_date(text);
  if (date.day_first == 0 || date.month_first == 0) return std::max(date.day_first, date.month_first);
  return date.day_first == date.month_first || date.has_dots != 0 ? date.day_first : 0;
}

/// A condition, with its value read once for all documents.
class FieldTest {
 public:
  FieldTest(Condition given, const DocumentFields& fields)
      : condition(std::move(given)),
        fields_(&fields),
        key_(field_key(condition.field)),
        folded_(value_key(condition.value)),
        numbers_(std::make_unique<FieldNumbers>(fields, condition.field)),
        number_(parse_typed_number(condition.value)),
        asked_date_(clear_date(condition.value)) {
    if (fields.modality_of(condition.field) ||
        (key_ != "date" && key_ != field_key(fields.date_field.value_or("date"))))
      return;
    date_ = asked_date_;
    if (date_ == 0) {
      throw UsageError("write the date " + quote(condition.value) + " as 2024-03-01, 2024-03 or 2024");
    }
  }

  [[nodiscard]] std::vector<std::string> values_of(const Document& document) const {
    if (date_) return document.date() == 0 ? std::vector<std::string>() : std::vector{std::to_string(document.date())};
    std::vector<std::string> values = fields_->values(document, condition.field);
    if (values.empty() && (key_ == "id" || key_ == "title"))
      values.emplace_back(key_ == "id" ? document.id() : document.title());
    return values;
  }

  /// For any item of a list; != holds if none is equal.
  [[nodiscard]] bool holds(std::span<const std::string> values) const {
    const std::string& relation = condition.relation;
    const bool any = std::ranges::any_of(values, [&](const std::string& value) {
      const auto order = compare(value);
      return (std::is_lt(order) && relation[0] == '<') || (std::is_gt(order) && relation[0] == '>') ||
             (std::is_eq(order) && relation.back() == '=');
    });
    return any != (relation == "!=");
  }

  Condition condition;

 private:
  /// A date equals the year or month that it lies in. Numbers compare as numbers, but the code 007 is not 7.
  [[nodiscard]] std::partial_ordering compare(const std::string& value) const {
    const bool is_equality = condition.relation == "=" || condition.relation == "!=";
    const auto by_date = [&](Date own, Date asked) {
      if (!is_equality) own = start_of(own);  // February lies in date>=2024-02-01

      return own > end_of(asked) ? std::strong_ordering::greater : std::min(own, asked) <=> asked;
    };
    if (date_) return by_date(static_cast<Date>(parse_count(value).value_or(0)), *date_);
    const std::optional<TypedNumber> number = number_ || asked_date_ != 0 ? parse_typed_number(value) : std::nullopt;
    // Another field of dates.
    if (const Date own = number || asked_date_ == 0 ? 0 : clear_date(value); own != 0) return by_date(own, asked_date_);
    if (!is_equality && !number && asked_date_ != 0 && parse_date(value).day_first != 0) {
      throw UsageError(
          fmt::format("{} has the date {}, which may start with its day or its month. Write its dates as 2024-03-01",
                      quote(condition.field), quote(value)));
    }
    if (number && number_ && !(is_equality && (is_code(value) || is_code(condition.value))))
      return compare_numbers(*number, value, is_equality);
    if (number_ && !is_equality) return std::partial_ordering::unordered;
    return value_key(value) <=> folded_;
  }

  [[nodiscard]] std::partial_ordering compare_numbers(const TypedNumber& own, const std::string& text,
                                                      bool is_equality) const {
    if (own.unit != number_->unit && !(numbers_->is_usual(own) && numbers_->is_usual(*number_))) {
      if (is_equality || !number_->unit.empty() || !numbers_->mixes_units()) return std::partial_ordering::unordered;
      throw UsageError(fmt::format("{} has numbers in several units, such as {}. Give the condition one of them",
                                   quote(condition.field), quote(text)));
    }
    if (numbers_->is_open(own) && !numbers_->is_open(*number_) && number_->value != 0) {
      throw UsageError(fmt::format(
          "{} has {}, and none of its numbers tells whether the comma marks decimals or thousands. Write the "
          "condition's number alike, as 1,000",
          quote(condition.field), quote(text)));
    }
    return numbers_->value(own) <=> numbers_->value(*number_);
  }

  const DocumentFields* fields_;
  std::string key_;
  std::string folded_;
  std::unique_ptr<FieldNumbers> numbers_;
  std::optional<TypedNumber> number_;
  Date asked_date_;
  std::optional<Date> date_;  // if the field is the documents' date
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

DocumentSet apply_conditions(const DocumentFields& fields, std::span<const Condition> conditions,
                             const Context& context) {
  const Corpus& corpus = fields.corpus;
  DocumentSet open(corpus.size(), true);
  if (conditions.empty()) return open;
  std::vector<std::vector<FieldTest>> groups;  // one of each must hold
  for (const Condition& condition : conditions) {
    const auto joins = [&](const std::vector<FieldTest>& group) {
      return condition.relation == "=" && group[0].condition.relation == "=" &&
             field_key(group[0].condition.field) == field_key(condition.field);
    };
    const auto group = std::ranges::find_if(groups, joins);
    (group == groups.end() ? groups.emplace_back() : *group).emplace_back(condition, fields);
  }
  const std::vector<double> present =
      parallel_sum(context, {0, corpus.size()}, 1024, groups.size(), [&](Range piece, std::span<double> seen) {
        for (std::size_t d = piece.begin; d < piece.end; ++d) {
          for (std::size_t g = 0; g < groups.size(); ++g) {
            const std::vector<std::string> values = groups[g][0].values_of(corpus[d]);
            if (!values.empty()) ++seen[g];
            if (std::ranges::none_of(groups[g], [&](const FieldTest& test) { return test.holds(values); }))
              open.remove(d);
          }
        }
      });
  for (std::size_t g = 0; g < groups.size(); ++g) {
    if (present[g] == 0) fields.refuse(groups[g][0].condition.field);
  }
  return open;
}

}  // namespace topicsmith
