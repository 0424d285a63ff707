#pragma once

#include "topicsmith/analysis/population.h"

namespace topicsmith {

struct WordRow {
  std::string topic;
  std::string group;
  std::string word;
  double weight = 0;   // p(w|t) within the group
  double overall = 0;  // and in all of them
};

struct WordTable {
  std::string by;
  std::vector<WordRow> rows;
  std::vector<std::string> notes;
};

/// For each topic and group, up to `words` that add most to the divergence of its words there from those in all groups.
WordTable drift_table(const Population& population, std::size_t words, const Context& context);

}  // namespace topicsmith
