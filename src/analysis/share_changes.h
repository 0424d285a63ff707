#pragma once

#include <set>

#include "topicsmith/analysis/distinct_documents.h"
#include "topicsmith/analysis/population.h"

namespace topicsmith {

/// A topic's share among the old documents, and among the recent ones.
struct ShareChange {
  std::string id;
  std::string name;
  double before = 0;
  double after = 0;
  double low = 0;  // of the 95% interval of after − before
  double high = 0;
  double p = 1;
  bool is_sure = false;  // chance makes any topic so in one table of 100
  bool is_new = false;   // the old documents had next to nothing like its recent ones
};

/// The population's topics that surely changed or likely grew, and those of `new_topics` that grew at all, the surest
/// first. Documents that no topic fits take no part.
std::vector<ShareChange> share_changes(const Population& population, OldAndRecent documents,
                                       const std::set<std::string>& new_topics, const Context& context);

}  // namespace topicsmith
