#include "topicsmith/workspace/steps/correction_steps.h"

#include "topicsmith/curation/teaching.h"
#include "topicsmith/store/stored_corrections.h"

namespace topicsmith {

std::vector<CorrectedTopic> corrections_in_force(const Snapshot& snapshot, const Corpus& corpus, const Model& model) {
  const std::vector<DocumentCorrection> corrections = load_corrections(snapshot);
  if (corrections.empty()) return {};
  std::vector<CorrectedTopic> in_force;
  for (const DocumentCorrection& correction : corrections) {
    const std::optional<std::size_t> document = corpus.find(correction.document);
    const std::optional<std::size_t> leaf = correction.place_in(model.levels.back().topics);
    if (document && (leaf || correction.topics.empty())) in_force.push_back({*document, leaf});
  }
  return in_force;
}

void pass_on_corrections(Change& change, const Corpus& corpus, const Editor& editor) {
  if (editor.heirs.empty() || editor.height() > 0) return;
  std::vector<DocumentCorrection> corrections = load_corrections(change.state());
  if (corrections.empty()) return;
  const std::vector<Topic> before(editor.before.begin(), editor.before.end());
  bool has_changed = false;
  for (DocumentCorrection& correction : corrections) {
    const std::optional<std::size_t> leaf = correction.place_in(before);
    if (correction.topics.empty()) continue;
    const std::string& topic = leaf ? before[*leaf].id : correction.topics.back();  // one that is gone may be restored
    const Draft* heir = heir_of(editor, topic, corpus.find(correction.document));
    if (heir == nullptr) continue;
    correction.topics.push_back(heir->id);
    has_changed = true;
  }
  if (has_changed) store_corrections(change, std::move(corrections));
}

}  // namespace topicsmith
