#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/store/change.h"

namespace topicsmith {

class Corpus;
struct Topic;

/// A person's word on a document's topic. It goes by ids, so it waits while the document or the topic is away.
struct DocumentCorrection {
  std::string document;
  /// The topic that was given, and then each that a merge or a split made of it. Empty if the document has no topic.
  std::vector<std::string> topics;

  /// The place of the latest of those that is a live subject among `leaves`, the topics of a finest level.
  [[nodiscard]] std::optional<std::size_t> place_in(std::span<const Topic> leaves) const;
};

struct CorrectionRecords {
  std::vector<DocumentCorrection> corrections;  // one for a document, the oldest first
};

std::vector<DocumentCorrection> load_corrections(const Snapshot& snapshot);
void store_corrections(Change& change, std::vector<DocumentCorrection> corrections);

/// After an import that replaced all the documents of `before`. An id may now be another text's, as when ids are the
/// numbers of rows, so only the corrections of unchanged documents stay.
void keep_unchanged_corrections(const Snapshot& before, Change& change, const Corpus& documents,
                                std::vector<std::string>& notes);

/// For a change that is not yet committed: a note if its model lacks topics that corrections have had until now.
std::vector<std::string> lost_topic_notes(const Snapshot& state);

}  // namespace topicsmith
