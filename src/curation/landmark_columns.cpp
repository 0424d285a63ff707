#include "topicsmith/curation/landmark_columns.h"

#include <cmath>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

/// TopicTranslator gives such a topic the corpus's frequencies.
bool lacks_landmarks(const Draft& topic, const Dictionary& dictionary) {
  if (topic.background || topic.phi.empty()) return false;
  const Range rows = dictionary.landmark_rows();
  const std::vector<float> phi = topic.phi.values(dictionary, rows);
  double distance = 0;
  for (std::size_t i = 0; i < phi.size(); ++i) distance += std::abs(phi[i] - dictionary.frequency(rows.begin + i));
  return distance < 1e-4;
}

PhiColumn placed_by_words(const PhiColumn& column, double topics, const Sample& sample, const Dictionary& dictionary) {
  const std::vector<float> words = column.values(dictionary, dictionary.rows(0));
  const Range landmarks = dictionary.landmark_rows();
  std::vector<float> excess(dictionary.size());
  for (const auto [row, weight] : column.excess()) excess[row] = landmarks.contains(row) ? 0 : weight;
  for (std::size_t d = 0; d < sample.documents.size(); ++d) {
    double explained = 0;
    double length = 0;
    for (std::size_t cell = sample.counts.offsets[d]; cell < sample.counts.offsets[d + 1]; ++cell) {
      const TokenId w = sample.counts.columns[cell];
      explained += sample.counts.values[cell] * ratio(words[w], words[w] + topics * dictionary.frequency(w));
      length += sample.counts.values[cell];
    }
    const auto share = static_cast<float>(std::pow(ratio(explained, length), 4));
    for (std::size_t cell = sample.landmarks.offsets[d]; cell < sample.landmarks.offsets[d + 1]; ++cell)
      excess[sample.landmarks.columns[cell]] += share * sample.landmarks.values[cell];
  }
  if (normalize(std::span(excess).subspan(landmarks.begin)) == 0) return column;
  std::vector<float> floors = column.floors();
  if (column.is_sparse()) std::ranges::fill(std::span(floors).last(2), 0.0F);
  return PhiColumn(excess, std::move(floors));
}

}  // namespace

PhiColumns columns_with_landmarks(std::span<const Draft> topics, const Collection& collection, const Context& context) {
  PhiColumns columns = columns_of(topics);
  const Dictionary& dictionary = collection.dictionary();
  std::optional<Sample> sample;
  for (std::size_t t = 0; t < topics.size() && dictionary.weighting().landmarks; ++t) {
    if (!lacks_landmarks(topics[t], dictionary)) continue;
    if (!sample) sample.emplace(collection, context);
    columns[t] = placed_by_words(columns[t], static_cast<double>(topics.size()), *sample, dictionary);
  }
  return columns;
}

}  // namespace topicsmith
