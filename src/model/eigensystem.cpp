#include "topicsmith/model/eigensystem.h"

#include <Eigen/Eigenvalues>

namespace topicsmith {

Eigensystem positive_eigensystem(MatrixView<const float> symmetric) {
  const auto size = static_cast<Eigen::Index>(symmetric.rows);
  Eigen::MatrixXd matrix(size, size);
  for (Eigen::Index i = 0; i < size; ++i) {
    for (Eigen::Index j = 0; j < size; ++j) matrix(i, j) = symmetric[i][j];
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix);

  Eigensystem system;
  const Eigen::VectorXd& values = solver.eigenvalues();
  for (Eigen::Index i = size - 1; i >= 0 && values(i) > 1e-5 * values(size - 1); --i) {
    system.values.push_back(values(i));
  }
  system.vectors = Matrix<float>(symmetric.rows, system.values.size());
  for (Eigen::Index i = 0; i < size; ++i) {
    Eigen::Index column = size;
    for (float& value : system.vectors[i]) value = static_cast<float>(solver.eigenvectors()(i, --column));
  }
  return system;
}

}  // namespace topicsmith
