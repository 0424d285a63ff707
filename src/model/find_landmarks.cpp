#include "topicsmith/model/find_landmarks.h"

#include <algorithm>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/model/starts/axes.h"
#include "topicsmith/model/starts/k_means.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostPassages = 1 << 15;
constexpr std::size_t kPassagesOfLandmark = 8;
constexpr std::size_t kFewestLandmarks = 256;  // or a small corpus could not have narrow topics
constexpr std::size_t kVectorAxes = 128;
constexpr std::size_t kPassagesForAxes = 4096;
constexpr int kLandmarkRounds = 2;
constexpr double kFarShare = 0.1;  // of the corpus's own texts

/// In a random order, each as a text of its own.
std::vector<VectorsView> sample_passages(const Corpus& corpus, const Vocabulary& vocabulary,
                                         const Dictionary& dictionary) {
  const std::vector<std::optional<TokenId>> rows = dictionary.rows_of(vocabulary);
  const auto is_known = [&](const TokenCount& cell) { return rows[cell.token].has_value(); };
  const std::vector<std::size_t> originals = corpus.originals();
  std::vector<VectorsView> all;
  for (const std::size_t i : spread_sample(originals.size(), kMostPassages)) {
    const Document document = corpus[originals[i]];
    if (document.members().empty() && std::ranges::none_of(document.counts(), is_known)) continue;
    const VectorsView vectors = document.vectors();
    for (std::size_t p = 0; p < vectors.size(); ++p) all.push_back({vectors.passages.subspan(p, 1), vectors.row(p)});
  }
  std::vector<VectorsView> chosen;
  for (const std::size_t i : shuffled_numbers(all.size(), 1)) {
    if (chosen.size() < kMostPassages) chosen.push_back(all[i]);
  }
  return chosen;
}

Matrix<float> unpacked(std::span<const VectorsView> passages) {
  Matrix<float> vectors(passages.size(), passages.front().dimensions());
  for (std::size_t i = 0; i < passages.size(); ++i) passages[i].unpack(0, vectors[i]);
  return vectors;
}

Landmarks::Space space_of(std::span<const VectorsView> passages, const Context& context) {
  Matrix<float> vectors = unpacked(passages);
  Matrix<float> centre(1, vectors.columns());
  for (std::size_t i = 0; i < vectors.rows(); ++i)
    std::ranges::transform(centre[0], vectors[i], centre[0].begin(), std::plus());
  for (float& value : centre[0]) value /= static_cast<float>(vectors.rows());
  for (std::size_t i = 0; i < vectors.rows(); ++i)
    std::ranges::transform(vectors[i], centre[0], vectors[i].begin(), std::minus());
  return {std::move(centre), leading_subspace(vectors, kVectorAxes, context)};
}

}  // namespace

std::shared_ptr<const Landmarks> find_landmarks(const Corpus& corpus, const Vocabulary& vocabulary,
                                                const Dictionary& dictionary, const Context& context) {
  context.report("Mapping the vectors", std::nullopt);
  const std::vector<VectorsView> passages = sample_passages(corpus, vocabulary, dictionary);
  const auto differs = [&](VectorsView one) { return !std::ranges::equal(one.values, passages[0].values); };
  if (std::ranges::none_of(passages, differs)) return nullptr;
  const auto some = std::span(passages).first(std::min(passages.size(), kPassagesForAxes));
  Landmarks::Space space = space_of(some, context);
  if (space.axes.columns() == 0) return nullptr;

  Matrix<float> points(passages.size(), space.axes.columns());
  parallel_for(context, {0, passages.size()}, 256, [&](Range piece) {
    Matrix<float> vectors = unpacked(std::span(passages).subspan(piece.begin, piece.size()));
    std::ranges::copy(space.project(vectors).view().cells(), points[piece.begin].data());
  });
  points = unit_rows(std::move(points), context);
  const std::size_t count =
      std::min(passages.size(), std::max(kFewestLandmarks, passages.size() / kPassagesOfLandmark));
  const Matrix<float> centres = rough_centres(points, count, kLandmarkRounds, context);
  if (centres.rows() < 2) return nullptr;

  const auto landmarks = std::make_shared<Landmarks>(std::move(space), transposed(centres));
  std::vector<double> nearness(std::min<std::size_t>(some.size(), 1000));
  parallel_for(context, {0, nearness.size()}, 64, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) nearness[i] = landmarks->nearness(some[i]);
  });
  landmarks->set_near_from(static_cast<float>(quantile(nearness, kFarShare)));
  return landmarks;
}

}  // namespace topicsmith
