#include "topicsmith/curation/repulsion.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

/// What the term keeps from pass to pass.
struct StoredTopics {
  SparseMatrix by_topic;  // φ̃, as stored topics × words
  SparseMatrix by_word;
  Matrix<float> weights;  // stored × free topics: u_s, or u_s c_ts
};

/// c_ts, as stored × free topics.
Matrix<float> overlaps(const SparseMatrix& stored, const PhiState& state, const Context& context) {
  if (!state.sparse_phi) return times(stored, stored.values, state.phi, context);
  Matrix<float> sums(stored.rows(), state.topics());
  parallel_for(context, {0, stored.rows()}, 1, [&](Range one) {
    PhiReader phi({*state.sparse_phi, nullptr});
    const std::span<float> sum = sums[one.begin];
    for (std::size_t cell = stored.offsets[one.begin]; cell < stored.offsets[one.end]; ++cell) {
      std::ranges::transform(sum, phi[stored.columns[cell]], sum.begin(),
                             [weight = stored.values[cell]](float total, float p) { return total + weight * p; });
    }
  });
  return sums;
}

Matrix<float> push_weights(ItarKind kind, const SparseMatrix& stored, const PhiState& state, const Context& context) {
  const bool by_likeness = kind == ItarKind::kItar2;
  Matrix<float> weights = by_likeness ? overlaps(stored, state, context) : Matrix<float>(stored.rows(), state.topics());
  for (std::size_t s = 0; s < stored.rows(); ++s) {
    const auto phi = std::span(stored.values).subspan(stored.offsets[s], stored.cells(s).size());
    const double peak = phi.empty() ? 0 : std::ranges::max(phi);
    const double c_ss = dot(phi, phi);
    for (float& weight : weights[s]) weight = static_cast<float>(ratio(by_likeness ? ratio(weight, c_ss) : 1, peak));
  }
  return weights;
}

}  // namespace

PhiTermMaker Repulsion::away_from(std::span<const PhiColumn> stored, std::size_t words, const Context& context) const {
  const auto held = std::make_shared<StoredTopics>();
  for (const PhiColumn& column : stored) {
    for (const auto [row, weight] : column.excess()) {
      if (row < words) held->by_topic.add(row, weight);
    }
    held->by_topic.end_row();
  }
  held->by_word = transposed(held->by_topic, words);

  return [*this, held, &context](const PhiState& state, std::span<const Topic> topics, const Dictionary& dictionary) {
    Matrix<float> before = std::exchange(held->weights, push_weights(kind, held->by_topic, state, context));
    const std::span<float> cells = held->weights.view().cells();
    if (is_lasting && before.rows() > 0)
      std::ranges::transform(cells, before.view().cells(), cells.begin(), std::ranges::max);

    ScaledPhiTerm scaled{.factors = std::vector<std::vector<float>>(dictionary.modality_count())};
    scaled.term = [held](const TokenRow& row, std::span<float> r_wt) {
      std::ranges::fill(r_wt, 0.0F);
      kernels::add_row_product(held->by_word, row.token, held->weights, r_wt);
      std::ranges::transform(row.phi, r_wt, r_wt.begin(), std::multiplies());
    };
    for (const Topic& topic : topics) {
      const double n_t = topic.mass * dictionary.mass(0) / dictionary.total_mass();
      scaled.factors[0].push_back(topic.background ? 0 : static_cast<float>(-strength * n_t));
    }
    return scaled;
  };
}

}  // namespace topicsmith
