#include "topicsmith/model/document_topic.h"

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/count_walks.h"

namespace topicsmith {

std::vector<float> total_counts(const Counts& counts, const Dictionary& dictionary) {
  std::vector<float> totals(dictionary.size());
  for (std::size_t document = 0; document < counts.tokens.rows(); ++document)
    for_each_count(counts, document, [&](TokenId row, float count) { totals[row] += count; });
  return totals;
}

PhiColumn topic_of_counts(std::span<const float> totals, const Dictionary& dictionary, bool sparse) {
  constexpr float kSmoothing = 0.05F;
  std::vector<float> excess(totals.begin(), totals.end());
  std::vector<float> floors;
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const Range rows = dictionary.rows(m);
    const std::span<float> own = std::span(excess).subspan(rows.begin, rows.size());
    normalize(own);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] *= static_cast<float>(ratio(own[i], own[i] + dictionary.frequency(rows.begin + i)));
    const float smoothing = normalize(own) > 0 ? kSmoothing : 1;
    for (float& value : own) value *= 1 - smoothing;
    floors.insert(floors.end(), {0, smoothing});
  }
  const PhiColumn column(excess, std::move(floors));
  return sparse ? column : PhiColumn(column.values(dictionary));
}

}  // namespace topicsmith
