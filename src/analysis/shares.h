#pragma once

#include "topicsmith/analysis/grouping.h"

namespace topicsmith {

struct ShareRow {
  std::string topic;
  std::string name;
  std::string group;  // the field's value, or else the period's name
  std::uint64_t documents = 0;
  double share = 0;
  double low = 0;  // of the 95% interval
  double high = 0;
  double overall = 0;
  double p = 1;
  bool differs = false;  // from the overall share, beyond chance in a table of this size
  std::string period;    // empty without periods, as is the next
  std::string start;     // its first day
};

struct ShareTable {
  std::string by;  // the field, or else the period
  std::vector<ShareRow> rows;
  std::vector<std::string> notes;
  std::vector<PeriodName> periods;  // from the first to the last, with those that have no documents
};

/// A row for each topic and group, or each topic, value and period, in that order. A share is the mean over the group's
/// documents.
ShareTable share_table(const Population& population, const Context& context);

}  // namespace topicsmith
