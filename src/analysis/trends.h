#pragma once

#include "topicsmith/analysis/population.h"

namespace topicsmith {

struct TrendRow {
  std::string topic;
  std::string name;
  double share = 0;
  double change = 0;  // of a straight line, from the first date to the last
  double low = 0;
  double high = 0;
  double p = 1;
  std::string trend;  // rising, falling or steady
};

struct TrendTable {
  std::string first;
  std::string last;
  std::vector<TrendRow> rows;  // the most rising first
  std::vector<std::string> notes;
};

TrendTable trend_table(const Population& population, const Context& context);

}  // namespace topicsmith
