#pragma once

#include <algorithm>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// A sweep whose results must be taken in the documents' order. `read(documents, batch)` runs on any thread and
/// replaces what a reused `Batch` holds; `take(batch)` gets one at a time.
template <class Batch>
void sweep_in_order(const Corpus& corpus, const Context& context, const auto& read, const auto& take) {
  constexpr std::size_t kBatchDocuments = 256;
  static_assert(kSweepDocuments % kBatchDocuments == 0);
  std::vector<std::pair<Range, Batch>> slots(2 * thread_count() - 1);
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.check();
        if (next == corpus.size()) return false;
        if (next > 0 && next % kSweepDocuments == 0) corpus.release_counts();
        slots[slot].first = {next, std::min(next + kBatchDocuments, corpus.size())};
        next = slots[slot].first.end;
        return true;
      },
      [&](std::size_t slot) { read(slots[slot].first, slots[slot].second); },
      [&](std::size_t slot) { take(slots[slot].second); });
}

}  // namespace topicsmith
