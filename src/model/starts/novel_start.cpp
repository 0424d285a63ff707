#include "topicsmith/model/starts/novel_start.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr double kKnownDocumentWeight = 0.1;

/// Each column as max(0, √p_w − √frequency_w) at unit length, so that common words make no two alike.
Matrix<float> distinctive_words(MatrixView<const float> counts, const Dictionary& dictionary) {
  Matrix<float> columns = transposed(counts);
  for (std::size_t t = 0; t < columns.rows(); ++t) {
    normalize(columns[t]);
    for (std::size_t w = 0; w < columns.columns(); ++w) {
      const auto usual = static_cast<float>(dictionary.frequency(w));
      columns[t][w] = columns[t][w] > usual ? std::sqrt(columns[t][w]) - std::sqrt(usual) : 0;
    }
    scale_to_unit_length(columns[t]);
  }
  return transposed(columns);
}

}  // namespace

std::vector<std::size_t> empty_columns(MatrixView<const float> matrix) {
  std::vector<std::size_t> empty;
  for (std::size_t column = 0; column < matrix.columns; ++column) {
    std::size_t row = 0;
    while (row < matrix.rows && matrix[row][column] == 0) ++row;
    if (row == matrix.rows) empty.push_back(column);
  }
  return empty;
}

void fill_with_novel_topics(Matrix<float>& word_counts, const LevelPlan& plan, const Sample& sample,
                            const SpectralStart& spectral, const Dictionary& dictionary, const Context& context) {
  const Inheritance& inherited = plan.inherited.value();
  const std::size_t count =
      std::min(sample.documents.size(), plan.subjects + 2 + Random(plan.seed).below(5 * plan.subjects));
  const std::vector<std::size_t> clusters = spectral.clusters(count, plan.seed, context);
  const Matrix<float> candidates = cluster_counts(sample, clusters, count);
  std::vector<double> sizes(count);
  for (std::size_t row = 0; row < clusters.size(); ++row) {
    sizes[clusters[row]] += sample.documents[row] < inherited.known_documents ? kKnownDocumentWeight : 1;
  }

  const Matrix<float> own = distinctive_words(candidates, dictionary);
  std::vector<double> likeness(count);
  for (const MatrixView<const float> others :
       {std::as_const(word_counts).view(), MatrixView<const float>(inherited.avoided)}) {
    if (others.columns == 0) continue;
    const Matrix<float> cosines = transposed_times(own, distinctive_words(others, dictionary), context);
    for (std::size_t c = 0; c < count; ++c) likeness[c] = std::max<double>(likeness[c], std::ranges::max(cosines[c]));
  }
  const Matrix<float> mutual = transposed_times(own, own, context);
  for (const std::size_t t : empty_columns(word_counts)) {
    const auto worth = [&](std::size_t c) { return std::sqrt(sizes[c]) * std::pow(1.01 - likeness[c], 2); };
    const std::size_t best = std::ranges::max(std::views::iota(std::size_t{0}, count), {}, worth);
    if (std::exchange(sizes[best], 0) == 0) return;
    for (std::size_t w = 0; w < sample.words; ++w) word_counts[w][t] = candidates[w][best];
    for (std::size_t c = 0; c < count; ++c) likeness[c] = std::max<double>(likeness[c], mutual[c][best]);
  }
}

}  // namespace topicsmith
