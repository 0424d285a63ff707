#pragma once

#include <array>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"

namespace topicsmith {

using Place = std::array<float, 2>;

/// Places circles within the unit square so that near ones stay near and none overlap (t-SNE; van der Maaten and
/// Hinton, 2008). A circle's area is a sixth of its share of the square. Its time grows with the square of their
/// number.
std::vector<Place> circle_layout(MatrixView<const double> distances, std::span<const double> shares,
                                 const Context& context);

/// An order in which neighbours are close: a short path through all, by nearest neighbours and then 2-opt.
std::vector<std::size_t> spectrum_order(MatrixView<const double> distances);

}  // namespace topicsmith
