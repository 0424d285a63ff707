#pragma once

#include "topicsmith/store/document_traces.h"

namespace topicsmith {

/// What is to be erased.
struct Erasure {
  std::vector<std::size_t> documents;  // the live ones, ascending
  std::vector<DocumentTrace> traces;   // every stored copy and earlier version
  std::vector<std::string> pruned;     // the ids of those that are stored no longer, but have left something
};

struct ErasureReport {
  std::vector<std::string> ids;
  std::vector<std::int64_t> steps;  // of the history, which `undo` can no longer reach
  std::vector<std::string> notes;
};

/// Takes the documents out of every part and row, in one commit; see docs/updating.md. The live ones are stored anew,
/// and the steps that had the same documents get that copy. Other steps that may hold the erased ones are pruned.
ErasureReport erase_documents(Change& change, StoredCorpus corpus, const Erasure& erasure, const Context& context);

}  // namespace topicsmith
