#pragma once

#include <array>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"

namespace topicsmith {

using Place = std::array<float, 2>;

/// Places points on a plane so that near ones stay near (t-SNE; van der Maaten and Hinton, 2008). Its time grows with
/// the square of the rows.
std::vector<Place> plane_layout(MatrixView<const float> points, const Context& context);

/// The same from distances, for circles within the unit square that do not overlap. A circle's area is a sixth of its
/// share of the square.
std::vector<Place> circle_layout(MatrixView<const double> distances, std::span<const double> shares,
                                 const Context& context);

/// The one with the most others close by; 0 if there are none.
std::size_t most_crowded(std::span<const Place> places);

/// An order in which neighbours are close: a short path through all, by nearest neighbours and then 2-opt.
std::vector<std::size_t> spectrum_order(MatrixView<const double> distances);

}  // namespace topicsmith
