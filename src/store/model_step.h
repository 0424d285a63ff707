#pragma once

#include "topicsmith/model/outside_model.h"
#include "topicsmith/search/assignment.h"
#include "topicsmith/store/stored_corpus.h"

// The steps that every operation which makes a model ends with. Each adds parts to a Change.
namespace topicsmith {

/// Makes another tool's model current. `info` gives its source, and the settings that apply to it.
void adopt_step(Change& change, OutsideModel outside, ModelInfo info, const Context& context);

/// Makes a trial or an earlier version the next version.
void use_step(Change& change, const StoredCorpus& corpus, const Part& part, const Context& context);

/// Stores a model as the next version, indexes the documents with it and settles its provisional names. `info` has what
/// only the caller knows.
void model_step(Change& change, const StoredCorpus& corpus, Model model, const Collection& collection, ModelInfo info,
                const Context& context);

/// The same for an edit of the current model, `before`, but it refits only the documents that the edit touched.
void edit_step(Change& change, const StoredCorpus& corpus, const Model& before, Model model, const LevelEdit& edit,
               ModelInfo info, const Context& context);

}  // namespace topicsmith
