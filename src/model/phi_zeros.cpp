#include "topicsmith/model/phi_zeros.h"

#include <algorithm>

namespace topicsmith {

std::vector<std::uint64_t> count_zeros(const Phi& phi, Range rows, float most) {
  std::vector<std::uint64_t> zeros(phi.columns);
  if (rows.size() == 0) return zeros;
  const kernels::SparsePhi* sparse = phi.sparse();
  if (sparse == nullptr) {
    const SharedMatrix dense = phi.dense();
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::span<const float> row = dense[w];
      for (std::size_t t = 0; t < row.size(); ++t) zeros[t] += row[t] <= most ? 1 : 0;
    }
    return zeros;
  }
  // They are where the floor is that low, but for the entries that lift it.
  const std::span<const float> a = sparse->floors[2 * sparse->modality(rows.begin)];
  const std::span<const float> b = sparse->floors[2 * sparse->modality(rows.begin) + 1];
  const std::span<const float> frequencies = sparse->frequencies.subspan(rows.begin, rows.size());
  const float rarest = std::ranges::min(frequencies);
  for (std::size_t t = 0; t < zeros.size(); ++t) {
    const auto is_low = [&](float frequency) { return a[t] + frequency * b[t] <= most; };
    if (is_low(rarest))
      zeros[t] = b[t] == 0 ? rows.size() : static_cast<std::size_t>(std::ranges::count_if(frequencies, is_low));
  }
  if (std::ranges::max(zeros) == 0) return zeros;
  for (std::size_t w = rows.begin; w < rows.end; ++w) {
    for (std::size_t i = sparse->offsets[w]; i < sparse->offsets[w + 1]; ++i) {
      if (sparse->excess[i] == 0) continue;
      const std::size_t t = sparse->columns[i];
      const float floor = a[t] + sparse->frequencies[w] * b[t];
      if (floor <= most && floor + sparse->excess[i] > most) --zeros[t];
    }
  }
  return zeros;
}

}  // namespace topicsmith
