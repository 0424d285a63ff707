#pragma once

#include "topicsmith/curation/draft.h"
#include "topicsmith/store/change.h"

namespace topicsmith {

/// Empty until a topic is first marked or edited.
Ledger load_ledger(const Snapshot& snapshot);
/// The same, to add to: its next ids are past those of every mark and topic so far, undone and pruned ones too.
Ledger open_ledger(const Change& change);
void store_ledger(Change& change, const Ledger& ledger);

/// Stores topics that belong to no model version, as a model of one level.
PartId store_topics(Change& change, const Model& blank, const Level& topics);

/// The topic of each mark in a dictionary's terms, with the mark's verdict. Nothing for one that is not stored
/// yet, or whose words are not there.
std::vector<std::optional<Draft>> marked_topics(const Snapshot& snapshot, const Ledger& ledger,
                                                const Dictionary& dictionary);

/// Has the marks follow the model that has just been stored.
void carry_marks(Change& change, const Model& model);

/// The mark on a topic of the current model itself; null if there is none.
Mark* mark_on(Ledger& ledger, const Snapshot& snapshot, std::string_view topic);

}  // namespace topicsmith
