#pragma once

#include <algorithm>
#include <array>

#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

inline const std::array<double, 64> kDampedWholeCounts = [] {
  std::array<double, 64> table{};
  for (std::size_t n = 0; n < table.size(); ++n) table[n] = damp(static_cast<double>(n));
  return table;
}();

/// The same bits as damp(), from a table for the usual counts, which spares a sweep a logarithm and a doubtful branch.
inline double damp_count(double count) {
  const auto whole = static_cast<int>(std::clamp(count, 0.0, 63.0));
  return whole == count ? kDampedWholeCounts[static_cast<std::size_t>(whole)] : damp(count);
}

}  // namespace topicsmith
