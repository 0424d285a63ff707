#include "topicsmith/base/parallel.h"

#include <algorithm>

#include "topicsmith/base/scheduler.h"

namespace topicsmith {

void parallel_for(const Context& context, Range range, std::size_t grain, FunctionRef<void(Range)> body) {
  const std::size_t pieces = (range.size() + grain - 1) / grain;
  const auto run = [&](std::size_t piece) {
    context.check();
    const std::size_t begin = range.begin + piece * grain;
    body({begin, std::min(begin + grain, range.end)});
  };
  if (pieces == 1) {
    run(0);
  } else {
    run_pieces(pieces, run);
  }
}

std::vector<double> parallel_sum(const Context& context, Range range, std::size_t grain, std::size_t width,
                                 FunctionRef<void(Range, std::span<double>)> body) {
  std::vector<std::vector<double>> partial((range.size() + grain - 1) / grain);
  parallel_for(context, range, grain, [&](Range piece) {
    std::vector<double> sums(width);
    body(piece, sums);
    partial[(piece.begin - range.begin) / grain] = std::move(sums);
  });
  std::vector<double> total(width);
  for (const auto& sums : partial) std::ranges::transform(total, sums, total.begin(), std::plus());
  return total;
}

}  // namespace topicsmith
