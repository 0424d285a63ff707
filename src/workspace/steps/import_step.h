#pragma once

#include <string>
#include <vector>

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/build.h"

namespace topicsmith {

struct Imported {
  ImportReport report;
  std::vector<std::string> notes;
  bool has_model = false;  // the input had one
};

/// Before a training, the old model need not index the new documents.
enum class NextStep : std::uint8_t { kCommit, kTraining };

/// `for_model` goes to a model that the input holds.
Imported import_step(Change& change, const ImportSettings& settings, const TrainSettings& for_model, NextStep next_step,
                     const Context& context);

/// With what `corpus` recalls of its first import. Scratch files go into `root`, or memory if that is empty.
InputOptions import_options(const std::filesystem::path& root, const ImportSettings& settings,
                            const StoredCorpus& corpus);

/// Reads the input into a new segment of `corpus`, which may have none yet. The corpus is not stored.
ImportReport documents_step(Change& change, Input& input, const ImportSettings& settings, StoredCorpus& corpus,
                            const Context& context);

/// To those of a corpus of prose, which must then be read again.
void add_stop_words(Change& change, StoredCorpus& corpus, std::span<const std::string> words);

/// Without a lexicon.
AnalyzerSettings analyzer_of(const ImportSettings& settings, bool prose);

/// Of the stop-word and lemma files; 0 if there are none.
std::uint64_t word_lists_checksum(const ImportSettings& settings, Reading& reading);

}  // namespace topicsmith
