#include "topicsmith/model/find_landmarks.h"

#include <algorithm>
#include <map>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/corpus/boilerplate.h"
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
constexpr double kNearFrom = 0.75;  // of the median nearness, which about nine in ten of a corpus's own texts pass

struct SampledPassage : VectorsView {
  std::uint64_t formula;  // see formula_of
};

/// Stands for a text's boilerplate if that is a fifth of its words or more, and is 0 otherwise.
std::uint64_t formula_of(const Wording& wording, const Boilerplate& boilerplate) {
  const std::vector<float> weights = boilerplate.weights(wording);
  std::vector<TokenHash> words;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] <= Boilerplate::kSetAside) words.push_back(wording.tokens[i]);
  }
  return 5 * words.size() >= wording.tokens.size() ? hash_run(words) : 0;
}

/// In a random order, each as a text of its own.
std::vector<SampledPassage> sample_passages(const Corpus& corpus, const Vocabulary& vocabulary,
                                            const Dictionary& dictionary) {
  const std::vector<std::optional<TokenId>> rows = dictionary.rows_of(vocabulary);
  const std::vector<TokenHash> hashes = hash_tokens(vocabulary);
  const auto& boilerplate = dictionary.weighting().boilerplate;
  const auto is_known = [&](const TokenCount& cell) { return rows[cell.token].has_value(); };
  const std::vector<std::size_t> originals = corpus.originals();
  std::vector<SampledPassage> all;
  for (const std::size_t i : spread_sample(originals.size(), kMostPassages)) {
    const Document document = corpus[originals[i]];
    if (document.members().empty() && std::ranges::none_of(document.counts(), is_known)) continue;
    const VectorsView vectors = document.vectors();
    const std::uint64_t formula =
        boilerplate && vectors.size() == 1 ? formula_of(Wording::of(document, hashes), *boilerplate) : 0;
    for (std::size_t p = 0; p < vectors.size(); ++p)
      all.push_back({{vectors.passages.subspan(p, 1), vectors.row(p)}, formula});
  }
  std::vector<SampledPassage> chosen;
  for (const std::size_t i : shuffled_numbers(all.size(), 1)) {
    if (chosen.size() < kMostPassages) chosen.push_back(all[i]);
  }
  return chosen;
}

Matrix<float> unpacked(std::span<const SampledPassage> passages) {
  Matrix<float> vectors(passages.size(), passages.front().dimensions());
  for (std::size_t i = 0; i < passages.size(); ++i) passages[i].unpack(0, vectors[i]);
  return vectors;
}

/// An encoder reads a signature with the rest, and would put the texts that bear it together. So the mean direction of
/// each such group is taken out of all the centred vectors.
void remove_formulas(std::span<const SampledPassage> passages, MatrixView<float> vectors) {
  std::map<std::uint64_t, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < passages.size(); ++i) groups[passages[i].formula].push_back(i);
  groups.erase(0);
  for (const auto& [formula, members] : groups) {
    if (members.size() < std::max<std::size_t>(10, passages.size() / 100)) continue;
    std::vector<float> direction(vectors.columns);
    for (const std::size_t i : members) std::ranges::transform(direction, vectors[i], direction.begin(), std::plus());
    if (dot(direction, direction) < 0.01 * static_cast<double>(members.size() * members.size())) continue;
    scale_to_unit_length(direction);
    for (std::size_t i = 0; i < vectors.rows; ++i) {
      const auto along = static_cast<float>(dot(vectors[i], direction));
      std::ranges::transform(vectors[i], direction, vectors[i].begin(),
                             [&](float x, float d) { return x - along * d; });
    }
  }
}

Landmarks::Space space_of(std::span<const SampledPassage> passages, const Context& context) {
  Matrix<float> vectors = unpacked(passages);
  Matrix<float> centre(1, vectors.columns());
  for (std::size_t i = 0; i < vectors.rows(); ++i)
    std::ranges::transform(centre[0], vectors[i], centre[0].begin(), std::plus());
  for (float& value : centre[0]) value /= static_cast<float>(vectors.rows());
  for (std::size_t i = 0; i < vectors.rows(); ++i)
    std::ranges::transform(vectors[i], centre[0], vectors[i].begin(), std::minus());
  remove_formulas(passages, vectors);
  return {std::move(centre), leading_subspace(vectors, kVectorAxes, context)};
}

}  // namespace

std::shared_ptr<const Landmarks> find_landmarks(const Corpus& corpus, const Vocabulary& vocabulary,
                                                const Dictionary& dictionary, const Context& context) {
  context.report("Mapping the vectors", std::nullopt);
  const std::vector<SampledPassage> passages = sample_passages(corpus, vocabulary, dictionary);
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
  landmarks->set_near_from(static_cast<float>(kNearFrom * quantile(nearness, 0.5)));
  return landmarks;
}

}  // namespace topicsmith
