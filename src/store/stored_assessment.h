#pragma once

#include "topicsmith/base/string_map.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/assessment.h"
#include "topicsmith/store/change.h"

namespace topicsmith {

/// The records of every assessment command so far.
Assessment load_assessment(const Snapshot& snapshot);

/// Whether every document that the records name is in both, with one text.
bool has_same_documents(const Assessment& assessment, const Corpus& before, const Corpus& after);

struct AssessmentCounts {
  std::size_t queries = 0;
  std::size_t answers = 0;
  std::size_t judgements = 0;
};

/// Adds to the `earlier` records, and gives the new totals. Every query and document that is named must exist.
AssessmentCounts store_assessment(Change& change, Assessment earlier, const Assessment& added, const Corpus& documents);

/// Each document's number by its id.
StringMap<std::size_t> numbers_by_id(const Corpus& corpus);

}  // namespace topicsmith
