#include "topicsmith/model/phi_zeros.h"

#include <algorithm>

namespace topicsmith {

std::vector<std::uint64_t> count_zeros(const Phi& phi, Range rows) {
  std::vector<std::uint64_t> zeros(phi.columns);
  if (rows.size() == 0) return zeros;
  const kernels::SparsePhi* sparse = phi.sparse();
  if (sparse == nullptr) {
    const SharedMatrix dense = phi.dense();
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::span<const float> row = dense[w];
      for (std::size_t t = 0; t < row.size(); ++t) zeros[t] += row[t] == 0 ? 1 : 0;
    }
    return zeros;
  }
  // Every token has a frequency, so only a topic without a floor has zeros: wherever it has no excess.
  const std::size_t floor = 2 * sparse->modality(rows.begin);
  for (std::size_t t = 0; t < zeros.size(); ++t)
    zeros[t] = sparse->floors[floor][t] + sparse->floors[floor + 1][t] > 0 ? 0 : rows.size();
  if (std::ranges::max(zeros) == 0) return zeros;
  for (std::size_t i = sparse->offsets[rows.begin]; i < sparse->offsets[rows.end]; ++i) {
    if (sparse->excess[i] > 0 && zeros[sparse->columns[i]] > 0) --zeros[sparse->columns[i]];
  }
  return zeros;
}

}  // namespace topicsmith
