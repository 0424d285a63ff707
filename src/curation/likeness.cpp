#include "topicsmith/curation/likeness.h"

#include <algorithm>

namespace topicsmith {
namespace {

void recognize(Ledger& ledger, Mark& mark, const Draft& marked, std::span<const Draft> topics,
               std::span<const double> distances, std::int64_t part, std::size_t height) {
  for (std::size_t t = 0; t < topics.size() && mark.part != part; ++t) {
    const bool is_persons = mark.by_person || !mark.name.empty() || !mark.note.empty();
    const bool has_come_back = is_persons && topics[t].id == mark.topic && distances[t] < kStillTheSame;
    if (!marked.phi.empty() && (topics[t].phi == marked.phi || has_come_back) &&
        ledger.on(part, topics[t].id) == nullptr) {
      mark.part = part;
      mark.topic = topics[t].id;
      mark.height = height;
      mark.lookalikes.clear();
    } else if (distances[t] < kSameTopic) {
      mark.lookalikes.push_back(topics[t].id);
    }
  }
}

}  // namespace

TopWordLists kernels_of(std::span<const Draft> topics, const Dictionary& dictionary) {
  TopWordLists kernels(topics.size());
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (!topics[t].is_live_subject()) continue;
    const std::vector<float> phi = topics[t].phi.values(dictionary, dictionary.rows(0));
    for (TokenId w = 0; w < phi.size(); ++w) {
      if (phi[w] > ratio(1, phi.size())) kernels[t].push_back({w, phi[w]});
    }
  }
  return kernels;
}

std::vector<std::optional<std::size_t>> match_within(MatrixView<const double> distances, double limit) {
  Matrix<double> costs(distances);
  for (double& cost : costs.view().cells()) cost = std::min(cost, limit);
  std::vector<std::optional<std::size_t>> matched = best_matching(costs);
  for (std::size_t row = 0; row < matched.size(); ++row) {
    if (matched[row] && distances[row][*matched[row]] >= limit) matched[row].reset();
  }
  return matched;
}

void follow_model(Ledger& ledger, std::span<const std::optional<Draft>> marked, const Model& model, std::int64_t part) {
  Drafts earlier;
  for (const std::optional<Draft>& topic : marked) earlier.push_back(topic.value_or(Draft()));
  for (Mark& mark : ledger.marks) {
    if (mark.part == 0) mark.part = part;
    mark.lookalikes.clear();
  }
  const TopWordLists kernels = kernels_of(earlier, model.dictionary);
  for (std::size_t level = 0; level < model.levels.size() && !earlier.empty(); ++level) {
    const std::size_t count = model.levels[level].topics.size();
    for (std::size_t first = 0; first < count; first += kDraftsAtOnce) {
      const Drafts topics = drafts_of(model.levels[level], Range{first, std::min(first + kDraftsAtOnce, count)});
      const Matrix<double> distances = jaccard_distances(kernels, kernels_of(topics, model.dictionary));
      for (std::size_t i = earlier.size(); i-- > 0;)  // a topic has one mark, the newest
        recognize(ledger, ledger.marks[i], earlier[i], topics, distances[i], part, model.levels.size() - 1 - level);
    }
  }
  for (Mark& mark : ledger.marks) {
    if (mark.part != part && !mark.by_person && mark.verdict == Verdict::kGood) mark.verdict = Verdict::kNone;
  }
  ledger.drop_blank_marks();
}

}  // namespace topicsmith
