#pragma once

#include <string>
#include <vector>

#include "topicsmith/search/hit_terms.h"

namespace topicsmith {

struct NamedGroup {
  std::string name;                  // empty for the hits that fit no group
  std::vector<std::size_t> members;  // rows of the hits' counts, ascending
};

/// Divides hits by a small topic model of their own, since the corpus's model has the whole subject as one topic. The
/// largest group comes first, and any without a name last.
std::vector<NamedGroup> group_hits(const Vocabulary& vocabulary, const Query& query, const HitTerms& hits,
                                   const Context& context);

}  // namespace topicsmith
