#pragma once

#include <deque>
#include <mutex>
#include <utility>

#include "topicsmith/search/conditions.h"

namespace topicsmith {

/// Applying conditions reads every document's fields, which takes far longer than a search, and a person keeps one
/// filter for many queries. So the last few results are kept. It serves one corpus, and many threads may use it.
class RecentFilters {
 public:
  DocumentSet apply(const DocumentFields& fields, const std::vector<Condition>& conditions, const Context& context);

 private:
  std::mutex mutex_;
  std::deque<std::pair<std::vector<Condition>, DocumentSet>> recent_;  // the newest first
};

}  // namespace topicsmith
