#include "topicsmith/search/recent_filters.h"

namespace topicsmith {

DocumentSet RecentFilters::apply(const DocumentFields& fields, const std::vector<Condition>& conditions,
                                 const Context& context) {
  constexpr std::size_t kKept = 16;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [known, open] : recent_) {
      if (known == conditions) return open;
    }
  }
  DocumentSet open = apply_conditions(fields, conditions, context);
  const std::scoped_lock lock(mutex_);
  recent_.emplace_front(conditions, open);
  if (recent_.size() > kKept) recent_.pop_back();
  return open;
}

}  // namespace topicsmith
