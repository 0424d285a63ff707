#include "topicsmith/model/starts/vector_neighbours.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/statistics.h"
#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr std::size_t kByVectors = 60;
constexpr std::size_t kCloseByVectors = 15;
constexpr std::size_t kMostCompared = 1000;  // for one document

/// Adds one document's row. `seen` is by document, and holds this one's number for those that were compared.
void add_nearest_by_vectors(const Sample& sample, const SparseMatrix& by_landmark, std::uint32_t document,
                            std::vector<std::uint32_t>& seen, SparseMatrix& nearest) {
  std::vector<std::pair<float, std::uint32_t>> found;
  const Range cells = sample.landmarks.cells(document);
  seen[document] = document;
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    const Range holders = by_landmark.cells(sample.landmarks.columns[cell]);
    const std::size_t step = 1 + holders.size() * cells.size() / (4 * kMostCompared);
    for (std::size_t i = holders.begin + document % step; i < holders.end; i += step) {
      const std::uint32_t other = by_landmark.columns[i];
      if (std::exchange(seen[other], document) != document)
        found.emplace_back(kernels::row_dot(sample.points[document], sample.points[other]), other);
    }
  }
  const auto kept = std::span(found).first(std::min(found.size(), kByVectors));
  std::ranges::nth_element(found, found.begin() + std::ssize(kept), std::greater());
  std::ranges::sort(kept, std::greater());
  for (const auto& [cosine, other] : kept) nearest.add(other, cosine);
  nearest.end_row();
}

float weigh_words(const Sample& sample, double agreement) {
  std::vector<double> lengths;
  for (std::size_t d = 0; d < sample.counts.rows(); ++d)
    lengths.push_back(static_cast<double>(sample.counts.cells(d).size()));
  const double n = quantile(lengths, 0.5);
  return static_cast<float>(std::clamp(std::sqrt(n / 10), 1.0, 3.0) * std::pow(agreement, std::max(2.0, n / 4)));
}

}  // namespace

VectorNeighbours::VectorNeighbours(const Sample& sample, MatrixView<const float> latent, const Context& context) {
  constexpr std::size_t kPiece = 512;
  constexpr float kAlike = 0.05F;
  const std::size_t documents = sample.documents.size();
  const SparseMatrix by_landmark = transposed(sample.landmarks, sample.rows);
  std::vector<SparseMatrix> pieces((documents + kPiece - 1) / kPiece);
  const auto sums = parallel_sum(context, {0, documents}, kPiece, 2, [&](Range piece, std::span<double> pairs) {
    std::vector<std::uint32_t> seen(documents, ~0U);
    SparseMatrix& rows = pieces[piece.begin / kPiece];
    for (auto document = static_cast<std::uint32_t>(piece.begin); document < piece.end; ++document) {
      const std::size_t first = rows.columns.size();
      add_nearest_by_vectors(sample, by_landmark, document, seen, rows);
      for (std::size_t i = first; i < std::min(first + kCloseByVectors, rows.columns.size()); ++i) {
        pairs[0] += kernels::row_dot(latent[document], latent[rows.columns[i]]) > kAlike ? 1 : 0;
        pairs[1] += 1;
      }
    }
  });
  nearest = stack_rows(pieces);
  word_weight = weigh_words(sample, ratio(sums[0], sums[1]));
}

}  // namespace topicsmith
