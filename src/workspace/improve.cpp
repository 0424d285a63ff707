#include <fmt/core.h>

#include "topicsmith/base/hash.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/edit_change.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

EditReport improve(const std::filesystem::path& root, const ImproveSettings& settings, const Context& context) {
  settings.validate();
  EditChange edit(root, true, context);
  edit.info.settings.own_term = settings.own_term;
  Editor& editor = edit.editor();
  editor.open_level(level_index(editor.model(), settings.level));

  const Snapshot& snapshot = edit.change.state();
  const TopicMeasure& judged_by = settings.itar.judged_by;
  const std::uint64_t pool = hash_bytes(fmt::format("{} {} {} {}", snapshot.require(kCorpusPart).id, editor.height(),
                                                    judged_by.measure, exact_json(edit.info.settings)));
  const Improvement improvement = improve_level(
      editor, settings, marked_topics(snapshot, editor.ledger, editor.dictionary()), fmt::format("{:016x}", pool));
  edit.report.measure = judged_by.name();
  edit.report.thresholds = improvement.thresholds;
  edit.report.rounds = improvement.rounds;
  edit.report.notes.insert(edit.report.notes.end(), improvement.notes.begin(), improvement.notes.end());
  return edit.commit("improve");
}

}  // namespace topicsmith
