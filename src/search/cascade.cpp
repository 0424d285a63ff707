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

DocumentSet strong_documents(const TopicIndex& index, std::span<const std::size_t> active, float least,
                             const DocumentSet& open) {
  DocumentSet strong(open.size(), false);
  if (least >= TopicIndex::floor(index.subjects())) {
    for (const std::size_t t : active) {
      for (const auto [document, share] : index.postings(t)) strong.add(document, share >= least);
    }
    strong.keep(open, true);
    return strong;
  }
  ThetaEntries shares;  // the inverted index lacks such small ones
  const auto is_strong = [&](ThetaEntry entry) {
    return entry.weight >= least && std::ranges::count(active, entry.topic) > 0;
  };
  open.for_each({0, open.size()}, [&](std::size_t document) {
    index.subject_shares(document, shares);
    strong.add(document, (least <= 0 && !active.empty()) || std::ranges::any_of(shares, is_strong));
  });
  return strong;
}

}  // namespace

std::vector<ScoredDocument> cascade(const IndexedCorpus& indexed, const Query& query, const CascadeSettings& settings,
                                    std::size_t count, DocumentSet open, std::vector<CascadeStep>& steps,
                                    const Context& context) {
  const std::size_t last = settings.level.value_or(indexed.topics.size() - 1);

  for (std::size_t level = 0; level <= last; ++level) {
    const TopicIndex& index = indexed.topics[level];
    const std::vector<Topic>& topics = indexed.model.levels[level].topics;
    const auto least = static_cast<float>(ratio(settings.threshold, index.subjects()));
    const std::vector<std::size_t> active =
        active_topics(topics, query.topics[level], level == 0 ? nullptr : &steps.back(), least);
    CascadeStep step{static_cast<int>(level + 1)};
    for (const std::size_t t : active) step.active.push_back(topics[t].id);

    DocumentSet kept = strong_documents(index, active, least, open);
    step.candidates = kept.count();
    if (step.candidates < settings.least_candidates) {
      open.keep(kept, false);
      const auto closest = search_topics(indexed.at_levels(query, {level, level + 1}), Similarity::kCosine,
                                         settings.least_candidates - step.candidates, open, context);
      for (const ScoredDocument& hit : closest) kept.add(hit.document);
      step.refilled = closest.size();
      step.candidates += step.refilled;
    }
    open = std::move(kept);
    steps.push_back(std::move(step));
  }
  return search_topics(indexed.at_levels(query, {settings.level.value_or(0), last + 1}), Similarity::kCosine, count,
                       open, context);
}

}  // namespace topicsmith
