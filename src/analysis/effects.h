#pragma once

#include "topicsmith/analysis/predictors.h"

namespace topicsmith {

/// How much greater a topic's share is at `value` than at `reference`, with the other fields held equal.
struct EffectRow {
  std::string topic;
  std::string name;
  std::string field;
  EffectKind kind = EffectKind::kValue;
  std::string value;
  std::string reference;
  std::uint64_t documents = 0;  // that have the value; for a slope, all
  double effect = 0;
  double error = 0;  // cluster-robust
  double low = 0;    // of the 95% interval
  double high = 0;
  double p = 1;
  bool differs = false;  // from 0, beyond chance in a table of this size
  double share = 0;      // if all the documents had the value, and their other fields as they are
};

struct EffectTable {
  std::uint64_t documents = 0;
  std::uint64_t clusters = 0;
  std::vector<EffectRow> rows;  // by topic, field and value
  std::vector<std::string> notes;
};

/// Least squares of each topic's share on all the fields at once.
EffectTable effect_table(const Population& population, const EffectFields& fields, const Context& context);

}  // namespace topicsmith
