#include "topicsmith/analysis/map/springs.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/analysis/map/crowding.h"
#include "topicsmith/kernels/springs.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

SparseMatrix both_ways(const SparseMatrix& one_way, const std::vector<bool>& is_held) {
  const SparseMatrix reverse = transposed(one_way, one_way.rows());
  SparseMatrix links;
  std::vector<std::size_t> cell_of(one_way.rows());  // from 1, in the last row that had it
  for (std::size_t row = 0; row < one_way.rows(); ++row) {
    for (const SparseMatrix* half : {&one_way, &reverse}) {
      for (std::size_t cell = half->offsets[row]; cell < half->offsets[row + 1] && !is_held[row]; ++cell) {
        std::size_t& own = cell_of[half->columns[cell]];
        if (own <= links.offsets.back()) {
          links.add(half->columns[cell], 0);
          own = links.columns.size();
        }
        links.values[own - 1] += half->values[cell] / 2;
      }
    }
    links.end_row();
  }
  return links;
}

void settle_places(const SparseMatrix& links, const Settling& settling, std::vector<Place>& places,
                   const Context& context) {
  constexpr std::size_t kPiece = 2048;
  constexpr float kMomentum = 0.9F;
  constexpr float kRate = 1.5F;
  constexpr float kFastest = 1;
  if (places.empty()) return;
  std::vector<Place> speeds(places.size());
  std::vector<Place> next(places.size());
  // Islands that no link joins would drift apart, and leave the map mostly empty. Its area grows as γ N.
  const float gravity = 0.02F / (settling.last_repulsion * static_cast<float>(places.size()));
  Crowding crowding;
  for (int step = 0; step < settling.steps; ++step) {
    const auto done = static_cast<float>(ratio(step, settling.steps));
    context.report("Laying out the map", done);
    const float repulsion = settling.first_repulsion *
                            std::pow(settling.last_repulsion / settling.first_repulsion, std::min(1.0F, 2 * done));
    const float momentum = kMomentum * std::min(1.0F, (1 - done) * 10);  // so that they end at rest
    crowding.measure(places, settling.pressure * std::clamp(4 * done - 2, 0.0F, 1.0F));
    parallel_for(context, {0, places.size()}, kPiece, [&](Range piece) {
      std::array<kernels::Pull, kPiece> pulls;
      kernels::pull_by_springs(links, places, piece, pulls);
      for (std::size_t i = piece.begin; i < piece.end; ++i) {
        next[i] = places[i];
        if (links.cells(i).size() == 0) continue;
        const kernels::Pull& pull = pulls[i - piece.begin];
        const Place push = crowding.push(places[i]);
        // As in Newton's method, a place that is held loosely takes long steps.
        const float rate = kRate / (pull.stiffness + 0.1F);
        for (const std::size_t axis : {0, 1}) {
          const float force = pull.force[axis] + repulsion * push[axis] - gravity * places[i][axis];
          speeds[i][axis] =
              std::clamp(momentum * speeds[i][axis] + (1 + momentum) / 2 * rate * force, -kFastest, kFastest);
          next[i][axis] += speeds[i][axis];
        }
      }
    });
    places.swap(next);
  }
}

}  // namespace topicsmith
