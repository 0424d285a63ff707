#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/builder.h"
#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

// Two ways to write stored documents into a new segment.

/// As they are, in the same vocabulary.
void copy_documents(const Corpus& corpus, const std::filesystem::path& folder, const Context& context);

/// Prose is read again from its stored text into the empty `fresh`, as one import of it would be, short of its phrases.
/// The analyser keeps its languages, and learns Chinese words if it has none.
CorpusSegmentSummary reread_documents(const Corpus& corpus, const Vocabulary& vocabulary, AnalyzerSettings& analyzer,
                                      Vocabulary& fresh, const std::filesystem::path& folder, const Context& context);

}  // namespace topicsmith
