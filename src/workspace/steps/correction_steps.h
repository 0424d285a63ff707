#pragma once

#include "topicsmith/curation/editor.h"
#include "topicsmith/search/assignment.h"
#include "topicsmith/store/change.h"

// How the stored corrections, which go by ids, meet the documents and the model of the moment.
namespace topicsmith {

/// Those whose documents and topics are there.
std::vector<CorrectedTopic> corrections_in_force(const Snapshot& snapshot, const Corpus& corpus, const Model& model);

/// Once an edit is finished, the corrections of each topic that it replaced go on to that topic's heirs.
void pass_on_corrections(Change& change, const Corpus& corpus, const Editor& editor);

}  // namespace topicsmith
