#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// The indices [begin, end).
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::size_t index) const { return begin <= index && index < end; }
};

/// Runs `work` with this many threads for the loops inside it; 0 means one per core.
void with_threads(int threads, FunctionRef<void()> work);

std::size_t thread_count();

/// Calls `body` on pieces of `grain` indices. The pieces never depend on the number of threads.
void parallel_for(const Context& context, Range range, std::size_t grain, FunctionRef<void(Range)> body);

/// Each piece adds to its own `width` zeros. The pieces are then added in order, so the rounding is always the same.
std::vector<double> parallel_sum(const Context& context, Range range, std::size_t grain, std::size_t width,
                                 FunctionRef<void(Range, std::span<double>)> body);

/// Streams batches through `slots` reusable buffers. `read` returns false at the end. It and `write` see the batches
/// one at a time and in order; `work` runs in parallel.
void ordered_pipeline(std::size_t slots, FunctionRef<bool(std::size_t slot)> read,
                      FunctionRef<void(std::size_t slot)> work, FunctionRef<void(std::size_t slot)> write);

}  // namespace topicsmith
