#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/recent_documents.h"

namespace topicsmith {
namespace {

constexpr std::size_t kFewToCompare = 30;

NewGroup describe_group(const RecentGroup& group, const Workspace& workspace, std::size_t level, std::size_t examples) {
  const Corpus& corpus = workspace.corpus().documents;
  NewGroup shown{group.id, group.name, group.is_sure};
  for (const std::size_t document : group.documents) shown.documents.emplace_back(corpus[document].id());
  std::map<const Topic*, std::size_t> votes;
  for (const std::size_t document : group.distinct) {
    const Topic* topic = workspace.indexed().main_topic(document, level);
    if (topic != nullptr && 2 * ++votes[topic] > group.distinct.size()) {
      shown.topic = topic->id;
      shown.topic_name = topic->name;
    }
    if (shown.examples.size() == examples) continue;
    std::string title = short_title(corpus[document]);
    if (std::ranges::count(shown.examples, title, &GroupExample::title) == 0)
      shown.examples.push_back({std::string(corpus[document].id()), std::move(title)});
  }
  return shown;
}

std::vector<ShareChange> changed_topics(std::span<const RecentGroup> groups, OldAndRecent compared,
                                        const Population& population, const Context& context) {
  std::set<std::size_t> grouped;
  std::set<std::string> new_topics;
  for (const RecentGroup& group : groups) {
    if (!group.topic) grouped.insert(group.documents.begin(), group.documents.end());
    if (group.topic && group.is_sure) new_topics.insert(population.indexed.model.levels.back().topics[*group.topic].id);
  }
  std::erase_if(compared.recent, [&](std::size_t document) { return grouped.contains(document); });
  return share_changes(population, std::move(compared), new_topics, context);
}

void note_limits(const OldAndRecent& all, const DistinctDocuments& distinct, const Workspace& workspace,
                 std::vector<std::string>& notes) {
  if (20 * distinct.recent_copies >= all.recent.size())
    notes.push_back("copies count once, and are " + count_of(distinct.recent_copies, "recent document"));
  if (workspace.corpus().description.has_passages()) notes.emplace_back("the passages of one text count once");
  if (std::min(distinct.old.size(), distinct.recent.size()) < kFewToCompare) {
    notes.push_back(fmt::format("with {} and {} before, only a great change could show",
                                count_of(distinct.recent.size(), "different recent text"), distinct.old.size()));
  }
  const auto unfit = [&](const std::vector<std::size_t>& documents) {
    return std::ranges::count_if(documents, [&](std::size_t d) { return !workspace.assignment().has_weights(d); });
  };
  const double before = ratio(unfit(all.old), all.old.size());
  if (const auto now = unfit(all.recent); ratio(now, all.recent.size()) > 2 * before + 0.05) {
    notes.push_back(fmt::format("no topic fits {}, or {:.0f}%, against {:.0f}% of the old ones",
                                count_of(now, "recent document"), 100 * ratio(now, all.recent.size()), 100 * before));
  }
}

}  // namespace

ChangeReport find_changes(const Workspace& workspace, const ChangeRequest& request, const Context& context) {
  const Breakdown breakdown{.level = request.level};
  const Population population = workspace.population(breakdown, context);
  const RecentDocuments recent(workspace, request.since, context);
  ChangeReport report{request.since, recent.all.recent.size(), recent.all.old.size()};
  report.notes = recent.notes;
  if (!recent.distinct) return report;
  const DistinctDocuments& distinct = *recent.distinct;
  note_limits(recent.all, distinct, workspace, report.notes);
  const std::vector<ShareChange> changes =
      changed_topics(recent.groups, {distinct.old, distinct.recent}, population, context);
  // What is only likely is shown once something is sure, so that a quiet batch stays quiet.
  if (std::ranges::none_of(changes, &ShareChange::is_sure) &&
      std::ranges::none_of(recent.groups, &RecentGroup::is_sure))
    return report;
  for (const RecentGroup& group : recent.groups) {
    if (!group.topic) report.groups.push_back(describe_group(group, workspace, population.level, request.examples));
  }
  for (const ShareChange& change : changes)
    (change.after > change.before ? report.grown : report.shrunk).push_back(change);
  return report;
}

struct ChangesOperation {
  static constexpr bool kIsHeavy = true;

  ChangeRequest request;

  void declare(OptionTable& add) {
    add("since", request.since, "The recent documents are those from this date on, such as 2024-03",
        {.label = "DATE", .usual = "those of the last append"});
    declare_level(add, request.level);
    add("examples", request.examples, "Examples of each new group");
  }

  [[nodiscard]] ChangeReport run(const Call& call) const {
    return find_changes(*call.workspace(), request, call.context);
  }
};

Operation changes_operation() {
  return operation<ChangesOperation>("Show what is new, and which topics grew or shrank, in the latest documents",
                                     "topicsmith changes news\ntopicsmith changes news --since 2024-03");
}

}  // namespace topicsmith
