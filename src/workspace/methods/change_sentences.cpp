#include <fmt/format.h>

#include <map>

#include "topicsmith/store/json_struct.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/methods/paragraph.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/steps/correction_steps.h"

namespace topicsmith {
namespace {

void tell_later_documents(Paragraph& p) {
  std::uint64_t added = 0;
  std::uint64_t removed = 0;
  bool was_changed = false;
  for (const std::size_t number : p.lineage.path) {
    const std::optional<std::size_t> parent = p.lineage.parent(number);
    if (number <= p.lineage.training || !parent) continue;
    const std::uint64_t before = p.lineage.step(*parent).documents;
    const std::uint64_t after = p.lineage.step(number).documents;
    (after > before ? added : removed) += std::max(before, after) - std::min(before, after);
    was_changed =
        was_changed || p.lineage.step(number).command == "erase" || p.lineage.options(number).contains("append");
  }
  const char* noun = p.about.profiling ? "profile" : "document";
  std::vector<std::string> changes;
  if (added > 0) changes.push_back(fmt::format("{} {} added", count_of(added, noun), was(added)));
  if (removed > 0) changes.push_back(fmt::format("{} {} removed", count_of(removed, noun), was(removed)));
  if (changes.empty() && was_changed) changes.push_back(fmt::format("some {}s were updated or erased", noun));
  if (changes.empty()) return;
  if (p.run.source) {
    p.say("Later, {}.", listed(changes));
  } else {
    p.say("The model was trained on {}; afterwards {}.", count_of(p.trained.documents, noun), listed(changes));
  }
}

/// Such as "3 topics as good and 1 as bad"; empty if no person gave a verdict.
std::string verdicts_in_words(const Paragraph& p) {
  const auto marks = load_ledger(p.workspace.snapshot()).marks;
  std::vector<std::string> given;
  for (const Verdict verdict : {Verdict::kGood, Verdict::kBad}) {
    const auto count =
        std::ranges::count_if(marks, [&](const Mark& mark) { return mark.by_person && mark.verdict == verdict; });
    if (count == 0) continue;
    given.push_back(
        fmt::format("{} as {}", given.empty() ? count_of(count, "topic") : with_commas(count), name_of(verdict)));
  }
  return listed(given);
}

std::vector<std::string> model_edits(Paragraph& p) {
  std::map<std::string, std::size_t> counts;
  for (const std::size_t number : p.lineage.edits) {
    const Json given = p.lineage.options(number);
    const bool only_learns = given.is_object() && given.value("rounds", 1) == 0;
    ++counts[only_learns ? "teach" : p.lineage.step(number).command];
  }
  std::size_t banned = 0;
  for (const Level& level : p.workspace.model().levels) {
    for (const Topic& topic : level.topics) banned += topic.banned.size();
  }
  const auto times = [](std::size_t count) {
    return count > 2 ? count_of(count, "time") : std::array{"", "once", "twice"}.at(count);
  };
  std::vector<std::string> done;
  if (counts["merge"] > 0) done.push_back("merged topics " + times(counts["merge"]));
  if (counts["split"] > 0) done.push_back("split " + count_of(counts["split"], "topic"));
  if (banned > 0) done.push_back(fmt::format("banned {} from particular topics", count_of(banned, "term")));
  if (counts["improve"] > 0) {
    if (const std::string verdicts = verdicts_in_words(p); !verdicts.empty()) done.push_back("marked " + verdicts);
    done.push_back(fmt::format("retrained the model {} with its good topics kept (ITAR; {})", times(counts["improve"]),
                               p.cite(kItarWork)));
  }
  if (counts["adopt"] > 0) done.push_back("added topics for groups of documents " + times(counts["adopt"]));
  if (counts["teach"] > 0) done.push_back("refitted the topics to corrected documents " + times(counts["teach"]));
  if (done.empty() && p.run.edited && p.lineage.step(p.lineage.training).command == "use")
    done.emplace_back("edited the topics");
  return done;
}

void tell_edits(Paragraph& p) {
  const Snapshot& snapshot = p.workspace.snapshot();
  std::vector<std::string> done = model_edits(p);
  const auto named = std::ranges::count_if(load_ledger(snapshot).marks, [&](const Mark& mark) {
    return mark.part == snapshot.require(kModelPart).id && !mark.name.empty();
  });
  if (named > 0) done.push_back("named " + count_of(named, "topic"));
  const std::size_t corrected =
      corrections_in_force(snapshot, p.workspace.corpus().documents, p.workspace.model()).size();
  if (corrected > 0)
    done.push_back("corrected the main topic of " + count_of(corrected, p.about.profiling ? "profile" : "document"));
  if (!done.empty()) p.say("We then {}.", listed(done));
  std::vector<std::string> counts;
  bool differs = false;
  for (std::size_t level = 0; level < p.run.levels.size(); ++level) {
    const int live = p.run.levels[level].topics - p.run.levels[level].dead;
    counts.push_back(with_commas(live));
    differs = differs || live != p.trained.info.levels.at(level).topics;
  }
  if (differs) p.say("The final model had {} topic{}.", listed(counts), listed(counts) == "1" ? "" : "s");
}

}  // namespace

void tell_changes(Paragraph& p) {
  tell_later_documents(p);
  tell_edits(p);
}

}  // namespace topicsmith
