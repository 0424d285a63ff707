#include "topicsmith/model/phi.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/model/phi_source.h"

namespace topicsmith {

Phi::Phi(std::shared_ptr<const PhiSource> source)
    : rows(source->rows), columns(source->columns), source_(std::move(source)) {}

bool Phi::is_sparse() const { return source_ ? source_->is_sparse : sparse_.has_value(); }

Phi Phi::only(std::span<const TokenId> tokens) const {
  if (!source_) return *this;
  if (source_->is_worth_whole(tokens.size())) return source_->whole();
  std::vector<TokenId> ascending(tokens.begin(), tokens.end());
  std::ranges::sort(ascending);
  std::vector<Range> runs;
  for (const std::size_t token : ascending) {
    if (runs.empty() || runs.back().end < token) runs.push_back({token, token});
    runs.back().end = token + 1;
  }
  return source_->read(runs);
}

const kernels::SparsePhi* Phi::sparse() const {
  if (source_) return source_->is_sparse ? source_->whole().sparse() : nullptr;
  return sparse_ ? &*sparse_ : nullptr;
}

SharedMatrix Phi::dense(std::optional<std::size_t> first_rows) const {
  if (source_) return source_->whole().dense(first_rows);
  const std::size_t count = first_rows.value_or(rows);
  if (!sparse_) return {dense_.slice(0, count), dense_.owner};
  require_room_in_full(columns, count);
  Matrix<float> matrix(count, columns);
  parallel_for({}, {0, count}, 1024, [&](Range piece) {
    for (std::size_t w = piece.begin; w < piece.end; ++w) kernels::expand_row(*sparse_, w, matrix[w]);
  });
  return share(std::move(matrix));
}

float Phi::at(std::size_t token, std::size_t topic) const {
  if (source_) return source_->whole().at(token, topic);
  return sparse_ ? sparse_->at(token, topic) : dense_[token][topic];
}

std::vector<float> Phi::column(std::size_t topic, std::size_t first_rows) const {
  if (source_) return source_->whole().column(topic, first_rows);
  std::vector<float> values(first_rows);
  for (std::size_t w = 0; w < first_rows; ++w) values[w] = at(w, topic);
  return values;
}

void PhiReader::fetch(std::size_t token) {
  token_ = phi_.rows;  // in case the row is damaged
  if (source_->is_worth_whole(1)) {
    phi_ = source_->whole();
    source_.reset();
  } else {
    const Range row{token, token + 1};
    phi_ = source_->read({&row, 1});
  }
  token_ = token;
}

void require_room_in_full(std::size_t topics, std::size_t tokens) {
  constexpr double kCopies = 4;  // an edit holds the topics as they were, as they become, and as two levels
  require_memory(kCopies * sizeof(float) * static_cast<double>(topics * tokens), {},
                 fmt::format("holding {} over {} in full", count_of(topics, "topic"), count_of(tokens, "term")),
                 "Work on a level with fewer topics, or train again");
}

}  // namespace topicsmith
