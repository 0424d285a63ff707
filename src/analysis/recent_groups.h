#pragma once

#include "topicsmith/analysis/distinct_documents.h"

namespace topicsmith {

/// Recent documents that are like each other and unlike the old ones.
struct RecentGroup {
  std::string id;  // g and a hash of its documents' ids, so it can never come to mean others
  std::string name;
  std::vector<std::size_t> documents;  // ascending
  std::vector<std::size_t> distinct;   // the same without copies, the most typical first
  bool is_sure = false;                // see RecentRegion
  std::optional<std::size_t> topic;    // of the finest level, if the model has one of this very subject
};

/// The largest first. The model decides only their names and `topic`, so a change of topics leaves the groups as they
/// are. `tokens` are those of the corpus's that may count, by modality.
std::vector<RecentGroup> find_recent_groups(const IndexedCorpus& indexed, const DistinctDocuments& documents,
                                            std::vector<std::vector<TokenId>> tokens, const Context& context);

}  // namespace topicsmith
