#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

/// For each topic, how many of one modality's rows have φ_wt = 0, or up to `most`.
std::vector<std::uint64_t> count_zeros(const Phi& phi, Range rows, float most = 0);

}  // namespace topicsmith
