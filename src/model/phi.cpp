#include "topicsmith/model/phi.h"

#include <fmt/core.h>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

SharedMatrix Phi::dense(std::optional<std::size_t> first_rows) const {
  const std::size_t count = first_rows.value_or(rows);
  if (!sparse_) return {dense_.slice(0, count), dense_.owner};
  require_room_in_full(columns, count);
  Matrix<float> matrix(count, columns);
  parallel_for({}, {0, count}, 1024, [&](Range piece) {
    for (std::size_t w = piece.begin; w < piece.end; ++w) kernels::expand_row(*sparse_, w, matrix[w]);
  });
  return share(std::move(matrix));
}

std::vector<float> Phi::column(std::size_t topic, std::size_t first_rows) const {
  std::vector<float> values(first_rows);
  for (std::size_t w = 0; w < first_rows; ++w) values[w] = sparse_ ? sparse_->at(w, topic) : dense_[w][topic];
  return values;
}

void require_room_in_full(std::size_t topics, std::size_t tokens) {
  constexpr double kCopies = 4;  // an edit holds the topics as they were, as they become, and as two levels
  require_memory(kCopies * sizeof(float) * static_cast<double>(topics * tokens), {},
                 fmt::format("holding {} over {} in full", count_of(topics, "topic"), count_of(tokens, "term")),
                 "Work on a level with fewer topics, or train again");
}

}  // namespace topicsmith
