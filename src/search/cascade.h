#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

struct CascadeStep {
  int level = 1;
  std::vector<std::string> active;  // topics
  std::uint64_t candidates = 0;     // that are left after it
  std::uint64_t refilled = 0;       // of those, kept only so that enough are left
};

struct CascadeSettings {
  double threshold = 1;              // times 1 / (the level's topics), for the query and for documents
  std::optional<std::size_t> level;  // to stop at and rank by; otherwise the mean cosine of all levels ranks
  std::size_t least_candidates = 0;
};

/// Descends the hierarchy (Ianina and Vorontsov). At each level the active topics are the query's strong ones among the
/// children of the last level's, and only documents that are strong in an active topic stay. If fewer than the least
/// would, the closest of the others stay too.
std::vector<ScoredDocument> cascade(const IndexedCorpus& indexed, const Query& query, const CascadeSettings& settings,
                                    std::size_t count, DocumentSet open, std::vector<CascadeStep>& steps,
                                    const Context& context);

}  // namespace topicsmith
