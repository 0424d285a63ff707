#include "topicsmith/kernels/springs.h"

#include <algorithm>
#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/springs.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

// Plain loads copy the far ends of some rows' links side by side, which is quicker than two gathers.
void spring_pulls(const SparseMatrix& links, const std::array<float, 2>* places, Range rows, Pull* pulls) {
  constexpr std::size_t kRows = 32;
  constexpr std::size_t kAhead = 1024;  // cells, which is a little more than those rows have
  std::vector<std::array<float, 2>> ends;
  std::vector<float> weights;
  for (std::size_t first = rows.begin; first < rows.end; first += kRows) {
    const std::size_t last = std::min(first + kRows, rows.end);
    const std::size_t base = links.offsets[first];
    const std::size_t cells = links.offsets[last] - base;
    ends.resize(std::max(ends.size(), cells + kLanes));
    const std::uint32_t* columns = links.columns.data() + base;
    std::array<float, 2>* HWY_RESTRICT out = ends.data();
#pragma GCC unroll 4
    for (std::size_t cell = 0; cell < cells; ++cell) out[cell] = places[columns[cell]];
    const float* values = links.values.data() + base;
    if (base + cells + kLanes > links.values.size()) {  // a vector would be read past the end
      weights.assign(values, values + cells);
      weights.resize(cells + kLanes);
      values = weights.data();
    }
    for (std::size_t row = first; row < last; ++row) {
      Vector sum_x = hn::Zero(kFloats);
      Vector sum_y = sum_x;
      Vector stiffness = sum_x;
      const std::size_t end = links.offsets[row + 1] - base;
      for (std::size_t cell = links.offsets[row] - base; cell < end; cell += kLanes) {
        // The processor would not fetch far enough ahead, as it reads the two arrays in turn.
        const std::size_t ahead = std::min(base + cell + kAhead, links.values.size());
        __builtin_prefetch(links.columns.data() + ahead);
        __builtin_prefetch(links.values.data() + ahead);
        Vector x;
        Vector y;
        hn::LoadInterleaved2(kFloats, reinterpret_cast<const float*>(out + cell), x, y);
        x = hn::Sub(x, hn::Set(kFloats, places[row][0]));
        y = hn::Sub(y, hn::Set(kFloats, places[row][1]));
        const Vector p =
            hn::IfThenElseZero(hn::FirstN(kFloats, std::min(end - cell, kLanes)), hn::LoadU(kFloats, values + cell));
        const Vector pq = hn::Div(p, hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Set(kFloats, 1))));
        sum_x = hn::MulAdd(pq, x, sum_x);
        sum_y = hn::MulAdd(pq, y, sum_y);
        stiffness = hn::Add(stiffness, pq);
      }
      pulls[row - rows.begin] = {{sum_of_lanes(sum_x), sum_of_lanes(sum_y)}, sum_of_lanes(stiffness)};
    }
  }
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(spring_pulls);

void pull_by_springs(const SparseMatrix& links, std::span<const std::array<float, 2>> places, Range rows,
                     std::span<Pull> pulls) {
  HWY_DYNAMIC_DISPATCH(spring_pulls)(links, places.data(), rows, pulls.data());
}

}  // namespace topicsmith::kernels
#endif
