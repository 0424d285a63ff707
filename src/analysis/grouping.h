#pragma once

#include "topicsmith/analysis/population.h"

namespace topicsmith {

struct PeriodName {
  std::string name;
  std::string start;  // its first day
};

struct Grouping {
  std::string by;                                                        // the field or the period
  std::vector<std::pair<std::string, std::vector<std::size_t>>> groups;  // a label, and its documents
  std::vector<std::size_t> all;                                          // that have a value, shown or not
  std::vector<std::string> notes;
};

/// By the breakdown's field, or else by date.
Grouping group_documents(const Population& population, const Context& context);

}  // namespace topicsmith
