#pragma once

#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// Some documents of one stored segment, live or not, with their vectors if they have any.
struct DocumentTrace {
  PartId segment = 0;
  Corpus documents;
  std::string vectors;  // VectorsInfo::checksum
};

/// All that a model keeps of a modality that has lost every token.
inline constexpr std::string_view kErasedToken = "…";

/// Gives the numbers of the wanted documents.
using DocumentChoice = FunctionRef<std::vector<std::size_t>(const DocumentFields&, const CorpusDescription&)>;

/// Looks through every segment that is not pruned, and so also finds documents that were removed or replaced.
/// `reads_tokens` says whether the choice may need the vocabulary of ready-made tokens.
std::vector<DocumentTrace> find_traces(const Snapshot& snapshot, DocumentChoice choose, bool reads_tokens,
                                       const Context& context);

/// Then an id that no stored document has may be of one that has left words in a model.
bool has_pruned_documents(const Snapshot& snapshot);

/// The first part that may hold something of those documents, or of any that were pruned and so cannot be searched.
PartId first_part_to_scrub(const Snapshot& snapshot, std::span<const DocumentTrace> traces);

/// Whether it is a model, a trial, or marked or banked topics.
bool holds_topics(const Part& part);

/// Whether its words came from another tool or machine, and not from the workspace's documents.
bool is_outside_model(const Snapshot& snapshot, const Part& model);

}  // namespace topicsmith
