#include "topicsmith/curation/bank_scores.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/curation/likeness.h"

namespace topicsmith {

BankScores score_at_bank(MatrixView<const double> distances) {
  const std::vector<std::optional<std::size_t>> matched = best_matching(distances);
  std::vector<double> nearest(distances.columns, 1);
  for (std::size_t t = 0; t < distances.rows; ++t) {
    for (std::size_t a = 0; a < nearest.size(); ++a) nearest[a] = std::min(nearest[a], distances[t][a]);
  }
  double found = 0;
  double good = 0;
  double weights = 0;
  for (int step = 2; step <= 16; ++step) {
    const double h = step / 20.0;
    weights += 1 / (h * h);
    found += ratio(std::ranges::count_if(nearest, [&](double distance) { return distance < h; }), h * h);
    for (std::size_t t = 0; t < distances.rows; ++t)
      good += matched[t] && std::ranges::min(distances[t]) < h ? 1 / (h * h) : 0;
  }
  return {ratio(found / weights, distances.rows), ratio(found / weights, distances.columns),
          ratio(good / weights, distances.rows)};
}

BankComparison compare_with_bank(const Model& model, const Level& level, const Model& bank) {
  const TopicTranslator translate(model.dictionary, bank.dictionary);
  Drafts topics;
  for (const Draft& topic : drafts_of(level)) {
    if (!topic.background) topics.push_back(translate(topic).value_or(Draft{static_cast<const Topic&>(topic)}));
  }
  const Drafts banked = drafts_of(bank.levels.front());
  const Matrix<double> distances = kernel_distances(topics, banked, bank.dictionary);
  BankComparison comparison{score_at_bank(distances)};
  for (std::size_t a = 0; a < banked.size(); ++a) {
    const std::size_t t = std::ranges::min(std::views::iota(std::size_t{0}, topics.size()), {},
                                           [&](std::size_t row) { return distances[row][a]; });
    comparison.matches.push_back({banked[a].id, banked[a].name, topics[t].id, topics[t].name, distances[t][a]});
  }
  return comparison;
}

}  // namespace topicsmith
