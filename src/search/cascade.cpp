#include "topicsmith/search/cascade.h"

#include <algorithm>
#include <utility>

namespace topicsmith {
namespace {

std::vector<std::size_t> active_topics(std::span<const Topic> topics, std::span<const float> shares,
                                       const CascadeStep* above, float least) {
  std::vector<std::size_t> eligible;
  for (std::size_t t = 0; t < shares.size(); ++t) {
    const auto is_active = [&](const Parent& parent) { return std::ranges::count(above->active, parent.id) > 0; };
    if (above == nullptr || std::ranges::any_of(topics[t].parents, is_active)) eligible.push_back(t);
  }
  std::ranges::stable_sort(eligible, std::greater(), [&](std::size_t t) { return shares[t]; });
  while (eligible.size() > 1 && shares[eligible.back()] < least) eligible.pop_back();
  return eligible;
}

void keep_strong(const TopicIndex& index, std::span<const std::size_t> active, float least, const Accumulators& open,
                 Accumulators& kept) {
  std::ranges::fill(kept, kBarred);
  if (least >= TopicIndex::floor(index.subjects())) {
    for (const std::size_t t : active) {
      for (const auto [document, share] : index.postings(t))
        kept[document] = std::max(kept[document], share >= least ? open[document] : kBarred);
    }
    return;
  }
  std::vector<float> shares;  // the inverted index lacks such small ones
  for (const ScoredDocument& candidate : all_from(open, 0)) {
    index.subject_shares(candidate.document, shares);
    if (std::ranges::any_of(active, [&](std::size_t t) { return shares[t] >= least; })) kept[candidate.document] = 0;
  }
}

}  // namespace

std::vector<ScoredDocument> cascade(const Library& library, const Query& query, const CascadeSettings& settings,
                                    std::size_t count, Accumulators scores, std::vector<CascadeStep>& steps,
                                    const Context& context) {
  const std::size_t last = settings.level.value_or(library.topics.size() - 1);
  Accumulators kept(scores.size());
  for (std::size_t level = 0; level <= last; ++level) {
    const TopicIndex& index = library.topics[level];
    const std::vector<Topic>& topics = library.model.levels[level].topics;
    const auto least = static_cast<float>(ratio(settings.threshold, index.subjects()));
    const std::vector<std::size_t> active =
        active_topics(topics, query.topics[level], level == 0 ? nullptr : &steps.back(), least);
    CascadeStep step{static_cast<int>(level + 1)};
    for (const std::size_t t : active) step.active.push_back(topics[t].id);

    keep_strong(index, active, least, scores, kept);
    step.candidates = static_cast<std::uint64_t>(std::ranges::count(kept, 0.0F));
    if (step.candidates < settings.least_candidates) {
      for (std::size_t d = 0; d < scores.size(); ++d) scores[d] = kept[d] == 0 ? kBarred : scores[d];
      const auto closest = search_topics(library.at_levels(query, {level, level + 1}), Similarity::kCosine,
                                         settings.least_candidates - step.candidates, scores, context);
      for (const ScoredDocument& hit : closest) kept[hit.document] = 0;
      step.refilled = closest.size();
      step.candidates += step.refilled;
    }
    std::swap(scores, kept);
    steps.push_back(std::move(step));
  }
  return search_topics(library.at_levels(query, {settings.level.value_or(0), last + 1}), Similarity::kCosine, count,
                       std::move(scores), context);
}

}  // namespace topicsmith
