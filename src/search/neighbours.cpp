#include "topicsmith/search/neighbours.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/matrix.h"
#include "topicsmith/search/feedback.h"

namespace topicsmith {
namespace {

/// Of each two rows, with 0 on the diagonal.
Matrix<float> row_products(const SparseMatrix& matrix) {
  Matrix<float> products(matrix.rows(), matrix.rows());
  const ColumnIndex index = index_columns(matrix);
  for (std::size_t column = 0; column < index.columns.size(); ++column) {
    for (std::size_t a = index.offsets[column]; a < index.offsets[column + 1]; ++a) {
      const float value = matrix.values[index.entries[a].cell];
      const std::span<float> row = products[index.entries[a].row];
      for (std::size_t b = index.offsets[column]; b < a; ++b)
        row[index.entries[b].row] += value * matrix.values[index.entries[b].cell];
    }
  }
  for (std::size_t a = 0; a < matrix.rows(); ++a) {
    for (std::size_t b = 0; b < a; ++b) products[b][a] = products[a][b];
  }
  return products;
}

}  // namespace

std::vector<double> gaps_to_neighbours(std::span<const double> scores, const SparseMatrix& words) {
  constexpr std::size_t kNearest = 5;
  constexpr double kDoubt = 0.3;  // so that distant neighbours say little
  if (scores.empty()) return {};
  const double ceiling = scores[std::min<std::size_t>(scores.size() - 1, 3)];
  const Matrix<float> cosines = row_products(words);
  std::vector<double> gaps;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    std::array<ScoredDocument, kNearest> nearest{};  // the nearest first
    for (std::size_t j = 0; j < scores.size(); ++j) {
      if (cosines[i][j] <= nearest.back().score) continue;
      nearest.back() = {j, cosines[i][j]};
      for (std::size_t n = kNearest - 1; n > 0 && nearest[n].score > nearest[n - 1].score; --n)
        std::swap(nearest[n], nearest[n - 1]);
    }
    double sum = 0;
    double total = kDoubt;
    for (const auto [j, cosine] : nearest) {
      sum += cosine * std::max(0.0, std::min(scores[j], ceiling) - scores[i]);
      total += cosine;
    }
    gaps.push_back(sum / total);
  }
  return gaps;
}

void lift_by_neighbours(const IndexedCorpus& indexed, double share, std::vector<ScoredDocument>& hits) {
  constexpr std::size_t kHits = 150;
  constexpr std::size_t kWords = 32;
  const std::span<ScoredDocument> first = bring_best_forward(hits, kHits);
  std::vector<std::vector<TokenCount>> telling(first.size());
  parallel_for({}, {0, first.size()}, 32, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i)
      telling[i] = telling_words(indexed, first[i].document, kWords);
  });
  KeyIndex columns(kHits * kWords);
  SparseMatrix words;
  std::vector<double> scores;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (const auto [token, weight] : telling[i]) words.add(columns.add(token), weight);
    words.end_row();
    scores.push_back(first[i].score);
  }
  const std::vector<double> gaps = gaps_to_neighbours(scores, words);
  for (std::size_t i = 0; i < first.size(); ++i) first[i].score += share * gaps[i];
}

}  // namespace topicsmith
