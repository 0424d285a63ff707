#pragma once

#include <cstddef>

#include "topicsmith/base/function_ref.h"

// What parallel.h needs of a thread library. A scheduler also defines with_threads, thread_count and ordered_pipeline.
namespace topicsmith {

/// Calls `run` with each number below `pieces`, on many threads. Rethrows one of the exceptions that it throws.
void run_pieces(std::size_t pieces, FunctionRef<void(std::size_t)> run);

}  // namespace topicsmith
