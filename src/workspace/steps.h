#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/model/outside_model.h"
#include "topicsmith/search/topic_index.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/build.h"

// The steps that the writing operations are made of. Each adds parts to a Change.
namespace topicsmith {

struct Imported {
  ImportReport report;
  std::vector<std::string> notes;
  bool has_model = false;  // the input had one
};

/// `for_model` goes to a model that the input holds.
Imported import_step(Change& change, const ImportSettings& settings, const TrainSettings& for_model,
                     const Context& context);

/// Reads the input into a new segment of `corpus`, which may have none yet. The corpus is not stored.
ImportReport documents_step(Change& change, Input& input, const ImportSettings& settings, StoredCorpus& corpus,
                            const Context& context);

/// Without a lexicon.
AnalyzerSettings analyzer_of(const ImportSettings& settings, bool prose);

/// Of the stop-word and lemma files; 0 if there are none.
std::uint64_t word_lists_checksum(const ImportSettings& settings, Reading& reading);

/// Returns how many passes it took from a checkpoint.
int train_step(Change& change, TrainSettings settings, const Context& context);

/// Makes another tool's model current. `info` gives its source, and the settings that apply to it.
void adopt_step(Change& change, OutsideModel outside, ModelInfo info, const Context& context);

/// Stores a model as the next version, and indexes the documents with it. `info` has what only the caller knows.
void model_step(Change& change, const StoredCorpus& corpus, const Model& model, const Collection& collection,
                ModelInfo info, const Context& context);

/// Indexes the documents by the model, which is the current one, and by their words unless that is done.
std::vector<IndexSummary> index_step(Change& change, const StoredCorpus& corpus, const Model& model,
                                     const Collection& collection, const Context& context);

}  // namespace topicsmith
