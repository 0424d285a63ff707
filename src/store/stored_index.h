#pragma once

#include <span>

#include "topicsmith/model/collection.h"
#include "topicsmith/search/assignment.h"
#include "topicsmith/search/index_pieces.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// What the catalogue says of a part of either index. Its own folder has the rows of all the pieces, and the last piece
/// unless it only removes documents.
struct IndexDescription {
  std::vector<PartId> earlier;  // the parts that hold the other pieces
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

/// Indexes all the documents by a model, as one piece. `on_assigned` sees the documents of each topic.
std::vector<IndexSummary> write_topic_index(Change& change, const StoredCorpus& corpus, const Model& model,
                                            const Collection& collection,
                                            FunctionRef<void(const ModelledCorpus&, const Assignment&)> on_assigned,
                                            const Context& context);

}  // namespace topicsmith
