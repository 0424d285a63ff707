#pragma once

#include <filesystem>

#include "topicsmith/base/string_map.h"
#include "topicsmith/search/assessment.h"
#include "topicsmith/workspace/workspace.h"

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

/// Adds what `make` returns, as one revision, and gives the new totals. `make` sees the records so far. Every query and
/// document that is named must exist.
AssessmentCounts record_assessment(const std::filesystem::path& root,
                                   FunctionRef<Assessment(const Workspace&, const Assessment&)> make,
                                   const Context& context = {});

/// Each document's number by its id.
StringMap<std::size_t> numbers_by_id(const Corpus& corpus);

}  // namespace topicsmith
