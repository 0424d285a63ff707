#include "topicsmith/analysis/grouping.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

Grouping by_period(const Population& population) {
  constexpr std::size_t kMostPeriods = 5000;
  Grouping grouping;
  std::map<Date, std::vector<std::size_t>> by_date;
  const std::vector<std::size_t> with_dates = population.dated(grouping.notes);
  for (const std::size_t document : with_dates) by_date[population.date(document)].push_back(document);
  Period period = population.breakdown.period.value_or(population.dating.finest);
  std::map<Date, std::vector<std::size_t>> periods;
  // By default, the finest that gives up to 40 periods and leaves at most a tenth under 0, as too vague for it.
  for (;; period = static_cast<Period>(static_cast<int>(period) + 1)) {
    periods.clear();
    for (const auto& [day, own] : by_date) std::ranges::copy(own, std::back_inserter(periods[period_of(day, period)]));
    if (population.breakdown.period || period == Period::kYear ||
        (10 * periods[0].size() <= with_dates.size() && periods.size() <= 41))
      break;
  }
  if (!periods[0].empty())
    grouping.notes.push_back(
        fmt::format("left out {} whose dates name no {}", count_of(periods[0].size(), "document"), name_of(period)));
  periods.erase(0);
  if (periods.empty() || periods.size() > kMostPeriods)
    throw UsageError(fmt::format("the dates are too vague for that, or give over {} periods. Choose a longer ‹period›",
                                 kMostPeriods));
  grouping.by = name_of(period);
  for (auto& [start, own] : periods) {
    std::ranges::copy(own, std::back_inserter(grouping.all));
    grouping.groups.emplace_back(period_name(start, period), std::move(own));
  }
  return grouping;
}

/// Puts the spellings of one value in one group, as filters do.
struct Spellings {
  std::vector<std::optional<std::size_t>> groups;  // by value, unless it is blank or none of the documents has it
  std::vector<std::string> labels;                 // the commonest spelling of each, or a whole number's digits
  std::map<std::string, double> numbers;           // by label

  Spellings(const FieldCodes& codes, std::span<const std::size_t> documents) : groups(codes.size()) {
    std::vector<std::size_t> uses(codes.size());
    std::vector<std::size_t> in_order;
    for (const std::size_t document : documents) {
      codes.for_each_value(document, [&](std::size_t value) {
        if (uses[value]++ == 0 && !trim_spaces(codes.value(value)).empty()) in_order.push_back(value);
      });
    }
    std::ranges::stable_sort(in_order, std::greater(), [&](std::size_t value) { return uses[value]; });
    const FieldNumbers field(codes);
    std::map<std::string, std::size_t> by_key;
    for (const std::size_t value : in_order) groups[value] = add(codes.value(value), field, by_key);
  }

  /// Returns its group.
  std::size_t add(std::string_view value, const FieldNumbers& field, std::map<std::string, std::size_t>& by_key) {
    std::string label(trim_spaces(value));
    std::string key = value_key(value);
    std::optional<double> number;
    if (const auto typed = parse_typed_number(value); typed && field.is_usual(*typed)) {
      number = field.value(*typed);
      const bool is_whole = *number == std::trunc(*number);
      // 3.10 may be a version or a question, and is not 3.1; nor is the band 65+ the age 65.
      const bool is_name = is_code(label) || field.is_open(*typed) || label.starts_with('+') || label.ends_with('+') ||
                           (!is_whole && label.ends_with('0') && parse_number(label));
      if (!is_name) key = fmt::format("\n{}", *number);
      if (!is_name && is_whole && typed->unit.empty()) label = fmt::format("{}", *number);
    }
    const auto [entry, is_new] = by_key.emplace(key, labels.size());
    if (is_new && number) numbers[label] = *number;
    if (is_new) labels.push_back(std::move(label));
    return entry->second;
  }
};

Grouping by_field(const Population& population, const std::string& field, const Context& context) {
  const DocumentFields& fields = population.indexed.fields;
  const std::vector<std::size_t>& documents = population.documents;
  const FieldCodes codes(fields, field, FieldCodes::Own::kLeftOut, context);
  const Spellings spellings(codes, documents);
  Grouping grouping{field};
  for (const std::string& label : spellings.labels) grouping.groups.emplace_back(label, std::vector<std::size_t>());
  for (const std::size_t document : documents) {
    codes.for_each_value(document, [&](std::size_t value) {
      const std::optional<std::size_t> group = spellings.groups[value];
      if (!group) return;
      for (std::vector<std::size_t>* list : {&grouping.groups[*group].second, &grouping.all}) {
        if (list->empty() || list->back() != document) list->push_back(document);
      }
    });
  }
  if (grouping.all.empty()) fields.refuse(field);
  if (grouping.all.size() < documents.size())
    grouping.notes.push_back(fmt::format("left out {} without {}",
                                         count_of(documents.size() - grouping.all.size(), "document"), quote(field)));
  std::ranges::stable_sort(grouping.groups, std::greater(), [](const auto& group) { return group.second.size(); });
  if (const std::size_t most = population.breakdown.most_groups.value_or(30); grouping.groups.size() > most) {
    grouping.notes.push_back(
        fmt::format("these are the {} commonest of {} values; ‹top› shows more", most, grouping.groups.size()));
    grouping.groups.resize(most);
  }
  std::ranges::sort(grouping.groups, naturally_less, [](const auto& group) -> std::string_view { return group.first; });
  if (spellings.numbers.size() == spellings.labels.size())
    std::ranges::stable_sort(grouping.groups, {}, [&](const auto& group) { return spellings.numbers.at(group.first); });
  return grouping;
}

}  // namespace

Grouping group_documents(const Population& population, const Context& context) {
  const std::optional<std::string>& field = population.breakdown.field;
  return field ? by_field(population, *field, context) : by_period(population);
}

}  // namespace topicsmith
