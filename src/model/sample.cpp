#include "topicsmith/model/sample.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/model/count_walks.h"
#include "topicsmith/model/starts/axes.h"

namespace topicsmith {
namespace {

constexpr std::size_t kSampleDocuments = 40'000;
constexpr double kSampleCells = 1 << 23;

std::vector<std::size_t> sampled_documents(const Collection& collection, std::span<const std::size_t> also) {
  const auto originals = collection.has_corpus() ? collection.corpus().originals() : std::vector<std::size_t>();
  const std::size_t size = originals.empty() ? collection.size() : originals.size();
  std::vector<std::size_t> chosen = spread_sample(size, sample_size(collection.dictionary(), size));
  for (std::size_t& document : chosen) document = originals.empty() ? document : originals[document];
  chosen.insert(chosen.end(), also.begin(), also.end());
  std::ranges::sort(chosen);
  chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
  return chosen;
}

SparseMatrix cells_within(const SparseMatrix& counts, Range columns) {
  SparseMatrix part;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell) {
      if (columns.contains(counts.columns[cell])) part.add(counts.columns[cell], counts.values[cell]);
    }
    part.end_row();
  }
  return part;
}

Matrix<float> points_of(const Corpus& corpus, std::span<const std::size_t> documents, const Landmarks& landmarks,
                        const Context& context) {
  const Landmarks::Space& space = landmarks.space();
  Matrix<float> points(documents.size(), space.axes.columns());
  parallel_for(context, {0, documents.size()}, 256, [&](Range piece) {
    Matrix<float> means(piece.size(), space.axes.rows());
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (const VectorsView vectors = corpus[documents[piece.begin + i]].vectors(); landmarks.suits(vectors))
        vectors.mean(means[i]);
    }
    std::ranges::copy(space.project(means).view().cells(), points[piece.begin].data());
  });
  return unit_rows(std::move(points), context);
}

}  // namespace

double cells_in(const Dictionary& dictionary, Range rows) {
  double cells = 0;
  for (std::size_t row = rows.begin; row < rows.end; ++row)
    cells += static_cast<double>(dictionary.tokens().stats(row).df);
  return cells;
}

std::size_t sample_size(const Dictionary& dictionary, std::size_t documents) {
  const double cells = cells_in(dictionary, dictionary.rows(0));
  return std::min(kSampleDocuments, 1 + static_cast<std::size_t>(kSampleCells * ratio(documents, cells)));
}

std::vector<std::size_t> spread_sample(std::size_t size, std::size_t count) {
  count = std::min(count, size);
  std::vector<std::size_t> chosen;
  Random random(size);
  for (std::size_t i = 0; i < count; ++i) {
    const Range stretch{i * size / count, (i + 1) * size / count};
    chosen.push_back(stretch.begin + random.below(stretch.size()));
  }
  return chosen;
}

std::vector<std::size_t> shuffled_numbers(std::size_t size, std::uint64_t seed) {
  std::vector<std::size_t> numbers(size);
  Random random(seed);
  for (std::size_t i = 0; i < size; ++i) {
    numbers[i] = i;
    std::swap(numbers[i], numbers[random.below(i + 1)]);
  }
  return numbers;
}

Sample::Sample(const Collection& collection, const Context& context, std::span<const std::size_t> also)
    : documents(sampled_documents(collection, also)),
      words(collection.dictionary().rows(0).end),
      rows(sampled_rows(collection.dictionary())),
      df(words) {
  const Dictionary& dictionary = collection.dictionary();
  const Counts all = collection.read(documents, context);
  std::vector<double> totals(words);
  std::vector<TokenId> present;
  for (std::size_t row = 0; row < documents.size(); ++row) {
    for_each_word_count(all, row, dictionary, [&](TokenId word, double count) {
      if (totals[word] == 0) present.push_back(word);
      totals[word] += count;
    });
    for (const TokenId word : present) {
      const double count = std::exchange(totals[word], 0);
      counts.add(word, static_cast<float>(dictionary.weighting().damped ? count : damp(count)));
      ++df[word];
    }
    present.clear();
    counts.end_row();
  }
  by_word = index_columns(counts);
  if (const auto& known = dictionary.weighting().landmarks; known && collection.has_corpus()) {
    landmarks = cells_within(all.tokens, dictionary.landmark_rows());
    points = points_of(collection.corpus(), documents, *known, context);
  }
}

}  // namespace topicsmith
