#include "topicsmith/model/phi.h"

#include <fmt/core.h>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/parallel.h"

namespace topicsmith {

SharedMatrix Phi::dense(std::optional<std::size_t> first_rows) const {
  const std::size_t count = first_rows.value_or(rows);
  if (!sparse_) return {dense_.slice(0, count), dense_.owner};
  // Whoever asks for it goes on to make a copy or two.
  const double bytes = 3.0 * sizeof(float) * static_cast<double>(count * padded(columns));
  require_memory(bytes, {}, fmt::format("holding all {} topics over {} terms in full", columns, count),
                 "Work on a level with fewer topics");
  Matrix<float> matrix(count, columns);
  parallel_for({}, {0, count}, 1024, [&](Range piece) {
    for (std::size_t w = piece.begin; w < piece.end; ++w) kernels::expand_row(*sparse_, w, matrix[w]);
  });
  return share(std::move(matrix));
}

}  // namespace topicsmith
