#pragma once

#include <array>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"

namespace topicsmith {

/// Places points on a plane so that near ones stay near (t-SNE; van der Maaten and Hinton, 2008). Its time grows with
/// the square of the rows.
std::vector<std::array<float, 2>> plane_layout(MatrixView<const float> points, const Context& context);

/// An order in which neighbours are close: a short path through all, by nearest neighbours and then 2-opt.
std::vector<std::size_t> spectrum_order(MatrixView<const double> distances);

}  // namespace topicsmith
