#include <fmt/core.h>

#include "topicsmith/base/hash.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/correction_steps.h"
#include "topicsmith/workspace/steps/edit_change.h"
#include "topicsmith/workspace/steps/own_regularizer.h"

namespace topicsmith {

EditReport improve(const std::filesystem::path& root, const ImproveSettings& settings, const Context& context) {
  settings.validate();
  EditChange edit(root, settings.itar.rounds > 0 ? EditReach::kLevelAndNewWords : EditReach::kLevel, context);
  restore_own_regularizer(edit.info, settings.own_term);
  Editor& editor = edit.editor();
  editor.open_level(level_index(editor.model(), settings.level));

  const Snapshot& snapshot = edit.change.state();
  if (editor.height() == 0) {
    for (const auto& [document, leaf] : corrections_in_force(snapshot, edit.corpus.documents, editor.model())) {
      if (leaf) editor.lessons.push_back({document, editor.level().topics[*leaf].id});
    }
  }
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

struct ImproveOperation {
  ImproveSettings settings;
  std::optional<bool> guarded;

  void declare(OptionTable& add) {
    ItarSettings& itar = settings.itar;
    add("rounds", itar.rounds, "Rounds of training; 0 only learns from the corrections of assign");
    add("add", itar.added, "More topics to look for, as after documents were appended", {.most = kMaxTopics});
    declare_level(add, settings.level);
    add("auto", settings.automatic, "Let a score mark the topics that you have not");
    declare_topic_measure(add, itar.judged_by);
    declare_cut(add, "good", settings.good,
                "A topic is good from this score, or this percentile of base models' topics", "80%");
    declare_cut(add, "bad", settings.bad, "A topic is bad up to this one", "20%");
    add("guarded", guarded, "With auto, keep a round only if it raises the model's NPMI and TopLen",
        {.flag = "--unguarded", .usual = "on, unless a function of yours scores"});
    add("method", itar.kind, "How to push away from marked topics; fix only keeps the good ones");
    add("strength", itar.strength, "Push X times as hard");
    const auto set_restart = [&](const Argument& given) {
      const Amount amount = Amount::parse(given.text(), given.option());
      if (given.origin.is_typed && !amount.is_share) given.refuse("a share from 0% to 100%");
      itar.restart = amount.value;
    };
    add.add("restart", "Do not regroup, but start the bad topics and this share of the unmarked ones anew",
            {.label = "P%", .usual = "regroup; unguarded, 50%"}, set_restart)
        .type = "number";
    add("random_start", itar.random_start,
        "Start topics anew from noise, not from documents that the other topics miss");
    add("seed", settings.seed, "Another number gives other starts");
  }

  [[nodiscard]] EditReport run(const Call& call) const {
    ImproveSettings whole = settings;
    whole.own_term = call.attachments.regularizer;
    whole.itar.judged_by.own = call.attachments.judge;
    whole.itar.guarded = guarded.value_or(!settings.automatic || !call.attachments.judge);
    return improve(call.root, whole, call.context);
  }
};

Operation improve_operation() {
  return operation<ImproveOperation>("Keep the good topics, retrain the rest, and learn from corrections",
                                     "topicsmith improve news\n"
                                     "topicsmith improve news --auto --rounds 10");
}

}  // namespace topicsmith
