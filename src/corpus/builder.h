#pragma once

#include <cstdint>
#include <filesystem>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/surveyed_source.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

struct CorpusSegmentSummary {
  std::uint64_t documents = 0;
  std::uint64_t empty = 0;  // with no token at all
};

/// Streams the records into a new segment in `folder`, and adds their tokens to the vocabulary. No token is left
/// out for being rare or common: a Dictionary makes that choice. The result is the same with any number of threads.
CorpusSegmentSummary build_segment(SurveyedSource& source, Vocabulary& vocabulary, const std::filesystem::path& folder,
                                   const Context& context);

}  // namespace topicsmith
