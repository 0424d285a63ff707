#pragma once

#include <set>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/assessment.h"
#include "topicsmith/store/change.h"

// Assessors' records are rows of the catalogue that no revision lists, so `undo` leaves them, and saving one does not
// wait for a training. Format 1 kept them as a chain of parts, which stays as it is and is read before the rows.
namespace topicsmith {

/// What one command saved.
struct SavedAssessment {
  std::int64_t series = 0;  // see Revision::assessment
  Assessment records;
};

/// The ids in its answers and judgements.
std::set<std::string> named_documents(const Assessment& assessment);

/// The records so far, also those saved after the snapshot was read.
Assessment load_assessment(const Snapshot& snapshot);

struct AssessmentCounts {
  std::size_t queries = 0;
  std::size_t answers = 0;
  std::size_t judgements = 0;
};

/// Adds what `make` returns, and gives the new totals. `make` sees the records so far. Every query that is named must
/// exist, and every document must be among `documents` or in the pool.
AssessmentCounts save_assessment(const Snapshot& snapshot, const Corpus& documents,
                                 FunctionRef<Assessment(const Assessment& earlier)> make, const Context& context);

/// For a change that has replaced the documents. If most of those that the records name are gone or have another text,
/// the same ids now mean something else, so a new series starts and this returns true.
bool set_assessment_aside(Change& change, const Snapshot& before, const Corpus& documents);

/// For a change that has returned to an earlier revision, whose chain of format 1 may be shorter.
void keep_assessment(Change& change, const Snapshot& before);

}  // namespace topicsmith
