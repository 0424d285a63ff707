#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/story/members.h"
#include "topicsmith/workspace/story/narrator.h"

namespace topicsmith {
namespace {

StoryStep told_step(const Narrator& narrator, std::size_t number) {
  const HistoryStep& step = narrator.lineage.step(number);
  StoryStep told{step.step, step.command, narrator.sentence(number), step.time, step.version};
  const auto is_stored = [&](std::int64_t version) {
    return narrator.versions.contains(version) && !narrator.is_pruned(version);
  };
  if (narrator.lineage.makes_model(number) && step.parent && is_stored(*step.parent) &&
      is_stored(step.version.value_or(0)))
    told.made_from = step.parent;
  told.undone = step.undone;
  told.current = step.current;
  told.pruned = step.pruned;
  return told;
}

std::optional<std::size_t> step_to_undo(const Lineage& lineage) {
  std::optional<std::size_t> last;
  for (std::size_t number = lineage.size(); number-- > 0;) {
    const HistoryStep& step = lineage.step(number);
    if (step.undone) continue;
    if (last) return step.pruned || !step.version ? std::nullopt : last;
    if (step.command == "erase") break;
    if (step.command != "assess") last = number;
  }
  return std::nullopt;
}

}  // namespace

Story tell_story(const std::filesystem::path& root, std::size_t last) {
  const Narrator narrator(Snapshot::read(root));
  Story story{static_cast<std::int64_t>(narrator.lineage.size())};
  for (std::size_t number = narrator.lineage.size(); number > 0 && story.steps.size() < last; --number)
    story.steps.push_back(told_step(narrator, number - 1));
  if (const auto number = step_to_undo(narrator.lineage)) story.undo = told_step(narrator, *number);
  return story;
}

struct StoryOperation {
  std::size_t last = 100;

  void declare(OptionTable& add) { add("last", last, "Only so many of the newest steps"); }

  [[nodiscard]] Story run(const Call& call) const { return tell_story(call.root, last); }
};

Operation story_operation() {
  return operation<StoryOperation>("Tell what was done to what, in sentences", "topicsmith history news --sentences");
}

}  // namespace topicsmith
