#pragma once

#include <cstdint>

#include "topicsmith/base/matrix.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Random counters from which an M-step makes the first Φ. Each row sums to 1 and depends on its token and the seed
/// alone, not on the dictionary's order.
void random_start(const Dictionary& dictionary, std::uint64_t seed, MatrixView<double> n_wt, const Context& context);

}  // namespace topicsmith
