#include "topicsmith/store/landmark_scrubbing.h"

#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostKeptPassages = 1 << 15;  // as many as landmarks are made of
constexpr std::size_t kPassagesOfMovedLandmark = 3;

/// Passages × rank, at unit length.
Matrix<float> points_of(const Landmarks& landmarks, const Corpus& corpus, std::size_t most) {
  std::vector<std::pair<VectorsView, std::size_t>> passages;
  for (const std::size_t d : spread_sample(corpus.size(), most)) {
    const VectorsView vectors = corpus[d].vectors();
    for (std::size_t p = 0; p < vectors.size() && landmarks.suits(vectors); ++p) passages.emplace_back(vectors, p);
  }
  const std::vector<std::size_t> chosen = spread_sample(passages.size(), most);
  Matrix<float> vectors(chosen.size(), landmarks.space().axes.rows());
  for (std::size_t i = 0; i < chosen.size(); ++i)
    passages[chosen[i]].first.unpack(passages[chosen[i]].second, vectors[i]);
  Matrix<float> points = landmarks.space().project(vectors);
  for (std::size_t i = 0; i < points.rows(); ++i) kernels::scale_row_to_unit_length(points[i]);
  return points;
}

/// Gives each landmark that is the nearest to one of the points that flag.
void flag_nearest(const Landmarks& landmarks, MatrixView<const float> points, bool flag, std::vector<bool>& flags,
                  const Context& context) {
  constexpr std::size_t kAtOnce = 256;
  for (std::size_t first = 0; first < points.rows; first += kAtOnce) {
    context.check();
    Matrix<float> cosines(std::min(kAtOnce, points.rows - first), landmarks.size());
    kernels::add_dense_product(points.slice(first, cosines.rows()), false, landmarks.points(), cosines,
                               {0, cosines.rows()});
    for (std::size_t i = 0; i < cosines.rows(); ++i)
      flags[static_cast<std::size_t>(std::ranges::max_element(cosines[i]) - cosines[i].begin())] = flag;
  }
}

void move_to_closest(std::span<float> landmark, MatrixView<const float> points) {
  std::vector<std::pair<float, std::size_t>> closest(points.rows);
  for (std::size_t i = 0; i < points.rows; ++i) closest[i] = {-kernels::row_dot(landmark, points[i]), i};
  const std::size_t count = std::min(kPassagesOfMovedLandmark, points.rows);
  std::ranges::partial_sort(closest, closest.begin() + static_cast<std::ptrdiff_t>(count));
  std::ranges::fill(landmark, 0.0F);
  for (std::size_t i = 0; i < count; ++i)
    std::ranges::transform(landmark, points[closest[i].second], landmark.begin(), std::plus());
  kernels::scale_row_to_unit_length(landmark);
}

}  // namespace

std::shared_ptr<const Landmarks> scrub_landmarks(const Landmarks& landmarks, std::span<const Corpus> erased, bool known,
                                                 const Corpus& kept, const Context& context) {
  const Matrix<float> points = points_of(landmarks, kept, kMostKeptPassages);
  std::vector<bool> moves(landmarks.size(), !known || points.rows() == 0);
  if (!known) flag_nearest(landmarks, points, false, moves, context);
  for (const Corpus& documents : erased)
    flag_nearest(landmarks, points_of(landmarks, documents, SIZE_MAX), true, moves, context);
  if (std::ranges::count(moves, true) == 0) return nullptr;
  Matrix<float> moved = transposed(landmarks.points());
  parallel_for(context, {0, moved.rows()}, 16, [&](Range some) {
    for (std::size_t l = some.begin; l < some.end; ++l) {
      if (moves[l]) move_to_closest(moved[l], points);
    }
  });
  const Landmarks::Space& space = landmarks.space();
  return std::make_shared<const Landmarks>(
      Landmarks::Space{Matrix<float>(space.centre.view()), Matrix<float>(space.axes.view())}, transposed(moved),
      landmarks.near_from());
}

}  // namespace topicsmith
