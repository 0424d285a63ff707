#pragma once

#include <span>

#include "topicsmith/model/collection.h"
#include "topicsmith/search/assignment.h"
#include "topicsmith/search/index_pieces.h"
#include "topicsmith/search/topic_piece.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// An IndexPatch.
struct StoredPatch {
  PartId part = 0;  // 0 for the one that lists it
  std::size_t level = 0;
  std::size_t pieces = 0;
};

/// What the catalogue says of a part of either index. Its own folder has the rows of all the pieces, and the last piece
/// unless it only removes documents or is a patch.
struct IndexDescription {
  std::vector<PartId> earlier;       // the parts that hold the other pieces
  std::vector<StoredPatch> patches;  // of the topic index
};

/// Of the current index of that kind, which is of so many documents.
IndexPieces load_pieces(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind, std::size_t documents);

std::vector<TopicIndex> open_levels(const IndexPieces& pieces, const Model& model);

/// Whether there is one that can be extended.
bool has_word_index(const Snapshot& snapshot);

// These bring an index up to date with what this change has done to the corpus, at the cost of the pieces that they
// rewrite. One that is missing is made.

void update_word_index(Change& change, const StoredCorpus& corpus, const Context& context);
/// The model is the current one.
void update_topic_index(Change& change, const StoredCorpus& corpus, const Model& model, const Context& context);

/// Sees the documents of each topic, once they are known.
using OnAssigned = FunctionRef<void(const ModelledCorpus&, const Assignment&)>;

/// Indexes all the documents by a model, as one piece.
std::vector<IndexSummary> write_topic_index(Change& change, const StoredCorpus& corpus, const Model& model,
                                            const Collection& collection, OnAssigned on_assigned,
                                            const Context& context);

/// Whether the current index can take a patch. Patches slow reading a little and leave stale rows, so once they are
/// many an edit indexes all the documents again.
bool can_patch_topic_index(const Snapshot& snapshot);

/// Refits the documents that an edit touched, and shares all else with the index `before`, which is the current one.
void patch_topic_index(Change& change, const StoredCorpus& corpus, const Model& before, const Model& model,
                       const LevelEdit& edit, OnAssigned on_assigned, const Context& context);

}  // namespace topicsmith
