#include "topicsmith/curation/likeness.h"

#include <algorithm>
#include <functional>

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

KernelFinder::KernelFinder(const Dictionary& dictionary)
    : frequencies_(dictionary.rows(0).size()), most_after_(frequencies_.size()) {
  float most = 0;
  for (std::size_t w = frequencies_.size(); w-- > 0;) {
    frequencies_[w] = static_cast<float>(dictionary.frequency(w));
    most_after_[w] = most = std::max(most, frequencies_[w]);
  }
}

std::vector<WeightedToken> KernelFinder::operator()(const Draft& topic) const {
  std::vector<WeightedToken> kernel;
  if (!topic.is_live_subject()) return kernel;
  const double least = ratio(1, frequencies_.size());
  const float a = topic.phi.is_sparse() ? topic.phi.floors()[0] : 0;
  const float b = topic.phi.is_sparse() ? topic.phi.floors()[1] : 0;
  const auto offer = [&](TokenId w, float excess) {
    if (const float phi = a + frequencies_[w] * b + excess; phi > least) kernel.push_back({w, phi});
  };
  const std::span<const WeightedToken> excess = topic.phi.excess();
  auto next = excess.begin();
  for (TokenId w = 0; w < frequencies_.size() && a + most_after_[w] * b > least; ++w)
    offer(w, next != excess.end() && next->row == w ? next++->weight : 0);
  for (; next != excess.end() && next->row < frequencies_.size(); ++next) offer(next->row, next->weight);
  return kernel;
}

TopWordLists kernels_of(std::span<const Draft> topics, const Dictionary& dictionary) {
  TopWordLists kernels(topics.size());
  if (!topics.empty()) std::ranges::transform(topics, kernels.begin(), KernelFinder(dictionary));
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
  const KernelFinder kernel_of(model.dictionary);
  for (std::size_t level = 0; level < model.levels.size() && !earlier.empty(); ++level) {
    const std::size_t count = model.levels[level].topics.size();
    // Each batch scans all of a sparse Φ, whose columns are small.
    const std::size_t batch = std::max(kDraftsAtOnce, model.levels[level].phi.is_sparse() ? 1 + count / 2 : 0);
    for (std::size_t first = 0; first < count; first += batch) {
      const Drafts topics = drafts_of(model.levels[level], Range{first, std::min(first + batch, count)});
      TopWordLists own(topics.size());
      std::ranges::transform(topics, own.begin(), std::cref(kernel_of));
      const Matrix<double> distances = jaccard_distances(kernels, own);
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
