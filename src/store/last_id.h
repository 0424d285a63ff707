#pragma once

#include <algorithm>

#include "topicsmith/store/snapshot.h"

namespace topicsmith {

/// The description of a part whose records are numbered. A row outlasts `undo` and `prune`, so no number is used again.
struct LastId {
  std::uint64_t last_id = 0;
};

/// Of all the parts of that kind that the workspace has ever had.
template <class Records>
std::uint64_t last_id_ever(const Snapshot& snapshot, const TypedPartKind<LastId, Records>& kind) {
  std::uint64_t last = 0;
  for (const Part* part : snapshot.all(kind)) last = std::max(last, kind.description(*part).last_id);
  return last;
}

}  // namespace topicsmith
