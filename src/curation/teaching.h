#pragma once

#include <memory>

#include "topicsmith/curation/editor.h"
#include "topicsmith/curation/regrouping.h"

namespace topicsmith {

/// Writes the editor's lessons into the Φ of its topics, so that any text like a corrected one follows it.
///
/// The wanted weights y_dt are 1 at the right topic for the corrected documents and their followers (see followers.h),
/// and the present ones for all the rest, which holds those in place.
/// With v_d = 5 for a corrected document and otherwise 1, a topic should have y_wt = Σ_d v_d n_dw y_dt of a word, and
/// has x_wt = Σ_d v_d n_dw θ_dt. The first step moves the words with their documents, so that these fit their new
/// topic, and the others are of iterative scaling, which weighs the words that tell two topics apart:
///
///     φ_wt  ←  φ_wt + (y_wt − x_wt) / Σ_u x_ut,      φ_wt + c f_w  ←  (φ_wt + c f_w) · √((y_wt + 4) / (x_wt + 4))
///
/// With c = 3/7 of the corpus's frequency f, a topic can gain a word that it lacked. θ comes from the model's own
/// inference at each step, so this suits any recipe.
///
/// Only the topics that a mistake is from or to change, and none that a person marked good. `regrouper` is made if it
/// is empty.
void teach(Editor& editor, std::unique_ptr<Regrouper>& regrouper, std::vector<std::string>& notes);

/// The topic that has taken the place of an earlier one for a document, once the edit is finished: of several heirs,
/// the one that weighs most in it, or the first if the document is gone. Null if it has no heir.
const Draft* heir_of(const Editor& editor, const std::string& topic, std::optional<std::size_t> document);

}  // namespace topicsmith
