#include "topicsmith/curation/repulsion.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/choices.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

ItarKind parse_itar_kind(std::string_view name) { return Choices<ItarKind>{"method", "itar2 itar fix"}.parse(name); }

ScaledPhiTerm Repulsion::operator()(const PhiState& state, std::span<const Topic> topics,
                                    const Dictionary& dictionary) const {
  std::vector<float> peaks(stored.columns);
  std::vector<float> squares(stored.columns);
  for (std::size_t w = 0; w < stored.rows; ++w) {
    const std::span<const float> row = stored[w];
    for (std::size_t s = 0; s < row.size(); ++s) {
      peaks[s] = std::max(peaks[s], row[s]);
      squares[s] += row[s] * row[s];
    }
  }
  const bool by_likeness = kind == ItarKind::kItar2;
  Matrix<float> weights = by_likeness ? transposed_times(stored, state.phi.slice(0, stored.rows), context)
                                      : Matrix<float>(stored.columns, topics.size());
  for (std::size_t s = 0; s < stored.columns; ++s) {
    for (float& weight : weights[s])
      weight = static_cast<float>(ratio(by_likeness ? ratio(weight, squares[s]) : 1, peaks[s]));
  }
  if (largest_weights) {
    const std::span<float> cells = weights.view().cells();
    if (largest_weights->rows() > 0)
      std::ranges::transform(cells, largest_weights->view().cells(), cells.begin(), std::ranges::max);
    *largest_weights = Matrix<float>(std::as_const(weights).view());
  }
  ScaledPhiTerm scaled{.factors = std::vector<std::vector<float>>(dictionary.modality_count())};
  scaled.term = [phi = state.phi, pushes = share(times(stored, weights, context))](TokenId token,
                                                                                   std::span<float> r_wt) {
    std::ranges::transform(phi[token], pushes[token], r_wt.begin(), std::multiplies());
  };
  for (const Topic& topic : topics) {
    const double n_t = topic.mass * dictionary.mass(0) / dictionary.total_mass();
    scaled.factors[0].push_back(topic.background ? 0 : static_cast<float>(-strength * n_t));
  }
  return scaled;
}

}  // namespace topicsmith
