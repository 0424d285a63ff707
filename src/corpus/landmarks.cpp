#include "topicsmith/corpus/landmarks.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "topicsmith/base/error.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/kernels/products.h"

namespace topicsmith {
namespace {

constexpr std::string_view kLandmarksFile = "landmarks";

/// The largest values with their places, largest first; one more than are counted.
std::array<TokenCount, Landmarks::kNearest + 1> largest_cosines(std::span<const float> cosines) {
  std::array<TokenCount, Landmarks::kNearest + 1> best{};
  best.fill({0, -2});
  for (std::size_t i = 0; (i += kernels::first_above(cosines.subspan(i), best.back().count)) < cosines.size(); ++i) {
    auto* place = std::ranges::find_if(best, [&](const TokenCount& other) { return other.count < cosines[i]; });
    std::shift_right(place, best.end(), 1);
    *place = {static_cast<TokenId>(i), cosines[i]};
  }
  return best;
}

}  // namespace

Matrix<float> Landmarks::Space::project(MatrixView<float> vectors) const {
  for (std::size_t row = 0; row < vectors.rows; ++row) {
    const std::span<float> vector = vectors[row];
    if (kernels::row_dot(vector, vector) == 0) continue;
    std::ranges::transform(vector, centre[0], vector.begin(), std::minus());
    kernels::scale_row_to_unit_length(vector);
  }
  Matrix<float> points(vectors.rows, axes.columns());
  kernels::add_dense_product(vectors, false, axes, points, {0, vectors.rows});
  return points;
}

Landmarks::Landmarks(Space space, Matrix<float> points, float near_from)
    : space_(std::move(space)), points_(std::move(points)), near_from_(near_from) {}

Matrix<float> Landmarks::cosines(VectorsView vectors) const {
  Matrix<float> unpacked(vectors.size(), vectors.dimensions());
  for (std::size_t i = 0; i < vectors.size(); ++i) vectors.unpack(i, unpacked[i]);
  Matrix<float> products(vectors.size(), size());
  kernels::add_dense_product(space_.project(unpacked), false, points_, products, {0, vectors.size()});
  return products;
}

void Landmarks::count(VectorsView vectors, TokenId first, std::vector<TokenCount>& cells) const {
  if (!suits(vectors)) return;
  const Matrix<float> all = cosines(vectors);
  const std::size_t counted = std::min(kNearest, size() - 1);
  std::vector<TokenCount> own;
  for (std::size_t passage = 0; passage < all.rows(); ++passage) {
    const auto best = largest_cosines(all[passage]);
    const auto lead = [&](std::size_t i) { return best[i].count - best[counted].count; };
    float total = 0;
    for (std::size_t i = 0; i < counted; ++i) total += lead(i);
    for (std::size_t i = 0; i < counted && lead(i) > 0; ++i) own.push_back({first + best[i].token, lead(i) / total});
  }
  merge_counts(own);
  cells.insert(cells.end(), own.begin(), own.end());
}

float Landmarks::nearness(VectorsView vectors) const {
  const Matrix<float> all = cosines(vectors);
  float sum = 0;
  for (std::size_t passage = 0; passage < all.rows(); ++passage) sum += largest_cosines(all[passage])[1].count;
  return static_cast<float>(ratio(sum, all.rows()));
}

Vocabulary Landmarks::tokens(const Corpus& corpus, const Context& context) const {
  constexpr std::size_t kMostCounted = 40'000;
  const std::size_t step = 1 + corpus.size() / kMostCounted;
  std::vector<std::vector<TokenCount>> cells((corpus.size() + step - 1) / step);
  const auto document = [&](std::size_t i) { return std::min(i * step + Random(i).below(step), corpus.size() - 1); };
  parallel_for(context, {0, cells.size()}, 64, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) count(corpus[document(i)].vectors(), 0, cells[i]);
  });
  // Keys tell these landmarks from any others, so that a topic's weights never move to the wrong ones.
  const std::uint64_t hash = hash_bytes(raw_bytes(points_.view().cells()));
  Vocabulary tokens;
  tokens.add_modality(kVectorModality);
  for (std::size_t l = 0; l < size(); ++l) {
    const std::string key = fmt::format("{:x}.{}", hash, l);
    tokens.put({.key = key, .form = key, .tf = 1.0 / kNearest, .df = 1});
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const auto [l, amount] : cells[i]) {
      tokens.counts(l).tf += static_cast<double>(step) * corpus.weight(document(i)).factor * amount;
      tokens.counts(l).df += step;
    }
  }
  for (std::size_t l = 0; l < size(); ++l) tokens.counts(l).damped_tf = tokens.stats(l).tf;
  return tokens;
}

// One column of floats: the three sizes and near_from, then the matrices with their padding.
void Landmarks::save(const std::filesystem::path& folder) const {
  ColumnWriter<float> file(folder / kLandmarksFile);
  for (const std::size_t length : {space_.axes.rows(), points_.rows(), size()}) file.add(static_cast<float>(length));
  file.add(near_from_);
  for (const Matrix<float>* matrix : {&space_.centre, &space_.axes, &points_}) file.append(matrix->view().cells());
  file.finish();
}

std::shared_ptr<const Landmarks> Landmarks::load(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kLandmarksFile)) return nullptr;
  const Column<float> file(folder / kLandmarksFile);
  const auto length = [&](std::size_t i) { return static_cast<std::size_t>(file[i]); };
  std::uint64_t read = 4;
  const auto next = [&](std::size_t rows, std::size_t columns) {
    const std::span<const float> cells = file.slice(read, rows * padded(columns));
    read += cells.size();
    return Matrix<float>({cells.data(), rows, columns});
  };
  Space space{next(1, length(0)), next(length(0), length(1))};
  return std::make_shared<const Landmarks>(std::move(space), next(length(1), length(2)), file[3]);
}

}  // namespace topicsmith
