#pragma once

#include <vector>

#include "topicsmith/base/matrix.h"

namespace topicsmith {

struct Eigensystem {
  std::vector<double> values;  // descending
  Matrix<float> vectors;       // in columns
};

/// Of a positive semi-definite matrix, without the eigenvalues that rounding cannot tell from 0.
Eigensystem positive_eigensystem(MatrixView<const float> symmetric);

}  // namespace topicsmith
