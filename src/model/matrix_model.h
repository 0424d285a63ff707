#pragma once

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

// Models of a documents × features matrix of counts, which need no workspace. A feature's key is its column's number.

/// With `earlier`, training goes on from that model as if its documents were still there, though their counters stay as
/// they were. The settings must have one level.
Model fit_matrix(const SparseMatrix& counts, std::size_t features, const TrainSettings& settings, const Model* earlier,
                 const Context& context = {});

/// Subject topics × features, and then the background topics.
Matrix<float> matrix_components(const Model& model, std::size_t features);

struct MatrixFit {
  Matrix<float> theta;  // documents × subject topics, renormalised; uniform for a document that has none
  double log_likelihood = 0;
};

MatrixFit transform_matrix(const Model& model, const SparseMatrix& counts, std::size_t features,
                           const Context& context = {});

}  // namespace topicsmith
