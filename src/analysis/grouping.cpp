#include "topicsmith/analysis/grouping.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "topicsmith/analysis/value_order.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

PeriodName named_period(Date start, Period period) { return {period_name(start, period), iso_date(start_of(start))}; }

std::vector<PeriodName> periods_between(Date first, Date last, Period period) {
  constexpr std::array kDaysToTheNext{1, 7, 31, 92, 366};  // by period, from its first day
  std::vector<PeriodName> periods;
  for (Date start = first; start <= last;) {
    periods.push_back(named_period(start, period));
    const int day = day_number(start_of(start)) + kDaysToTheNext.at(static_cast<std::size_t>(period));
    start = period_of(date_of_day(day), period);
  }
  return periods;
}

using DocumentsByDate = std::map<Date, std::vector<std::size_t>>;

/// By the periods' starts. It always has 0, for the dates that are too vague.
DocumentsByDate in_periods(const DocumentsByDate& by_date, Period period) {
  DocumentsByDate periods{{0, {}}};
  for (const auto& [day, own] : by_date) std::ranges::copy(own, std::back_inserter(periods[period_of(day, period)]));
  return periods;
}

/// The finest that gives up to 40 periods with documents, and is too fine for at most a tenth of the dates. Monthly
/// waves that are dated by one day would then be days between gaps, so a longer period that joins none is better.
Period usual_period(const DocumentsByDate& by_date, Period finest) {
  constexpr std::size_t kMostUsual = 40;
  std::size_t documents = 0;
  for (const auto& [day, own] : by_date) documents += own.size();
  Period period = finest;
  while (period != Period::kYear) {
    const auto longer = static_cast<Period>(static_cast<int>(period) + 1);
    const DocumentsByDate periods = in_periods(by_date, period);
    const std::size_t filled = periods.size() - 1;
    if (10 * periods.at(0).size() <= documents && filled <= kMostUsual) {
      const bool has_gaps =
          periods_between(periods.upper_bound(0)->first, periods.rbegin()->first, period).size() > filled;
      if (!has_gaps || in_periods(by_date, longer).size() < periods.size()) break;
    }
    period = longer;
  }
  return period;
}

/// Puts the spellings of one value in one group, as filters do.
struct Spellings {
  std::vector<std::optional<std::size_t>> groups;  // by value, unless it is blank or none of the documents has it
  std::vector<DocumentGroup> found;                // labelled by the commonest spelling, or a whole number's digits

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
    const auto [entry, is_new] = by_key.emplace(key, found.size());
    if (is_new) found.push_back({.label = std::move(label), .number = number});
    return entry->second;
  }
};

Grouping by_commonest_values(const Population& population, std::span<const std::size_t> documents,
                             const std::string& field, const Context& context) {
  Grouping grouping = group_by_value(population, documents, field, context);
  if (grouping.all.size() < documents.size())
    grouping.notes.push_back(fmt::format("left out {} without {}",
                                         count_of(documents.size() - grouping.all.size(), "document"), quote(field)));
  if (const std::size_t most = population.breakdown.most_groups.value_or(30); grouping.groups.size() > most) {
    grouping.notes.push_back(
        fmt::format("these are the {} commonest of {} values; ‹top› shows more", most, grouping.groups.size()));
    grouping.groups.resize(most);
  }
  sort_by_value(grouping.groups);
  return grouping;
}

Grouping by_value_and_period(const Population& population, const std::string& field, const Context& context) {
  Grouping periods = group_by_period(population);
  std::vector<std::size_t> places(population.indexed.corpus.size());  // by document: that of its period
  for (std::size_t place = 0; place < periods.groups.size(); ++place) {
    for (const std::size_t document : periods.groups[place].documents) places[document] = place;
  }
  Grouping grouping = by_commonest_values(population, periods.all, field, context);
  for (const DocumentGroup& value : std::exchange(grouping.groups, {})) {
    std::map<std::size_t, std::vector<std::size_t>> cells;
    for (const std::size_t document : value.documents) cells[places[document]].push_back(document);
    for (auto& [place, own] : cells)
      grouping.groups.push_back({value.label, std::move(own), value.number, periods.groups[place].period});
  }
  grouping.notes.insert(grouping.notes.begin(), periods.notes.begin(), periods.notes.end());
  grouping.periods = std::move(periods.periods);
  return grouping;
}

}  // namespace

Grouping group_by_period(const Population& population) {
  constexpr std::size_t kMostPeriods = 5000;
  Grouping grouping;
  DocumentsByDate by_date;
  for (const std::size_t document : population.dated(grouping.notes))
    by_date[population.date(document)].push_back(document);
  const Period period =
      population.breakdown.period ? *population.breakdown.period : usual_period(by_date, population.dating.finest);
  DocumentsByDate periods = in_periods(by_date, period);
  if (!periods[0].empty())
    grouping.notes.push_back(
        fmt::format("left out {} whose dates name no {}", count_of(periods[0].size(), "document"), name_of(period)));
  periods.erase(0);
  if (periods.empty() || periods.size() > kMostPeriods)
    throw UsageError(fmt::format("the dates are too vague for that, or give over {} periods. Choose a longer ‹period›",
                                 kMostPeriods));
  grouping.by = name_of(period);
  grouping.periods = periods_between(periods.begin()->first, periods.rbegin()->first, period);
  for (auto& [start, own] : periods) {
    std::ranges::copy(own, std::back_inserter(grouping.all));
    grouping.groups.push_back({period_name(start, period), std::move(own), std::nullopt, named_period(start, period)});
  }
  return grouping;
}

Grouping group_by_value(const Population& population, std::span<const std::size_t> documents, const std::string& field,
                        const Context& context) {
  const DocumentFields& fields = population.indexed.fields;
  // The dates' own field goes by its values as they were written.
  const FieldCodes codes(fields, field, fields.is_date(field) ? FieldCodes::Own::kLeftOut : FieldCodes::Own::kIncluded,
                         context);
  Spellings spellings(codes, documents);
  Grouping grouping{field, std::move(spellings.found)};
  for (const std::size_t document : documents) {
    codes.for_each_value(document, [&](std::size_t value) {
      const std::optional<std::size_t> group = spellings.groups[value];
      if (!group) return;
      for (std::vector<std::size_t>* list : {&grouping.groups[*group].documents, &grouping.all}) {
        if (list->empty() || list->back() != document) list->push_back(document);
      }
    });
  }
  if (grouping.all.empty()) fields.refuse(field);
  std::ranges::stable_sort(grouping.groups, std::greater(),
                           [](const DocumentGroup& group) { return group.documents.size(); });
  return grouping;
}

void sort_by_value(std::vector<DocumentGroup>& groups) {
  std::vector<std::string> labels;
  for (const DocumentGroup& group : groups) labels.push_back(group.label);
  std::vector<DocumentGroup> sorted;
  for (const std::size_t place : own_order(labels)) sorted.push_back(std::move(groups[place]));
  // These were read by the convention of their field, which one label does not show.
  if (std::ranges::all_of(sorted, [](const DocumentGroup& group) { return group.number.has_value(); }))
    std::ranges::stable_sort(sorted, {}, &DocumentGroup::number);
  groups = std::move(sorted);
}

Grouping group_documents(const Population& population, const Context& context) {
  const Breakdown& breakdown = population.breakdown;
  if (!breakdown.field || (ascii_lower(*breakdown.field) == "date" && population.is_date(*breakdown.field))) {
    if (breakdown.most_groups) throw UsageError("‹top› goes with ‹by› and a field other than the date");
    return group_by_period(population);
  }
  return breakdown.period ? by_value_and_period(population, *breakdown.field, context)
                          : by_commonest_values(population, population.documents, *breakdown.field, context);
}

}  // namespace topicsmith
