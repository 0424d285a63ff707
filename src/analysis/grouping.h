#pragma once

#include "topicsmith/analysis/population.h"

namespace topicsmith {

struct PeriodName {
  std::string name;
  std::string start;  // its first day
};

struct DocumentGroup {
  std::string label;  // the field's value, or else the period's name
  std::vector<std::size_t> documents;
  std::optional<double> number;  // that the value is
  PeriodName period;
};

struct Grouping {
  std::string by;  // the field, or else the period
  std::vector<DocumentGroup> groups;
  std::vector<std::size_t> all;  // that have a value, shown or not
  std::vector<std::string> notes;
  std::vector<PeriodName> periods;  // from the first to the last, with those that have no documents
};

/// By the breakdown's field, its period or both, and with neither by date. No group is empty.
Grouping group_documents(const Population& population, const Context& context);

/// By the breakdown's period, or one that suits the dates.
Grouping group_by_period(const Population& population);

/// Some of the population's documents by all the values of a field, the commonest first.
Grouping group_by_value(const Population& population, std::span<const std::size_t> documents, const std::string& field,
                        const Context& context);

/// Puts the groups of a field's values in the order of those.
void sort_by_value(std::vector<DocumentGroup>& groups);

}  // namespace topicsmith
