#pragma once

#include <algorithm>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// A loop over pieces of `grain` indices whose results must be taken in order. `read(piece, batch)` runs on any thread
/// and replaces what a reused `Batch` holds; `take(batch)` gets one at a time. `reach(index)` comes before each piece
/// and at the end.
template <class Batch>
void for_pieces_in_order(Range range, std::size_t grain, const auto& reach, const auto& read, const auto& take) {
  std::vector<std::pair<Range, Batch>> slots(2 * thread_count() - 1);
  std::size_t next = range.begin;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        reach(next);
        slots[slot].first = {next, std::min(next + grain, range.end)};
        next = slots[slot].first.end;
        return slots[slot].first.size() > 0;
      },
      [&](std::size_t slot) { read(slots[slot].first, slots[slot].second); },
      [&](std::size_t slot) { take(slots[slot].second); });
}

/// The same over a corpus's documents, which it releases as it goes.
template <class Batch>
void sweep_in_order(const Corpus& corpus, const Context& context, const auto& read, const auto& take) {
  constexpr std::size_t kBatchDocuments = 256;
  static_assert(kSweepDocuments % kBatchDocuments == 0);
  const auto reach = [&](std::size_t document) {
    context.check();
    if (document > 0 && document < corpus.size() && document % kSweepDocuments == 0) corpus.release_counts();
  };
  for_pieces_in_order<Batch>({0, corpus.size()}, kBatchDocuments, reach, read, take);
}

}  // namespace topicsmith
