#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/curation/adoption.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/recent_documents.h"

namespace topicsmith {
namespace {

const RecentGroup& group_to_adopt(const RecentDocuments& recent, const std::string& id, const Model& model) {
  const auto group = std::ranges::find(recent.groups, id, &RecentGroup::id);
  if (group == recent.groups.end()) {
    throw UsageError("there is no new group " + quote(id) +
                     ". `changes` lists their ids, which hold for the same ‹since› until the documents change");
  }
  if (group->topic) {
    const Topic& topic = model.levels.back().topics[*group->topic];
    throw UsageError(fmt::format("{} is a topic already: {} {}", id, topic.id, quote(topic.name)));
  }
  return *group;
}

/// The documents that a topic is to be made of, and the others.
struct Adoptees {
  std::vector<RecentGroup> groups;
  std::vector<std::size_t> others;
  std::vector<std::vector<TokenId>> tokens;  // that the model may gain, by modality
};

Adoptees new_groups(const Workspace& workspace, const AdoptRequest& request, const Context& context) {
  const std::vector<std::string>& wanted = request.groups;
  if (wanted.empty() || std::set(wanted.begin(), wanted.end()).size() < wanted.size())
    throw UsageError("name each group to adopt once; `changes` lists their ids. Or choose documents with ‹where›");
  if (request.name && wanted.size() > 1) throw UsageError("a name goes with one group");
  RecentDocuments recent(workspace, request.since, context);
  Adoptees adoptees{{}, std::move(recent.all.old), std::move(recent.tokens)};
  for (const std::string& id : wanted) adoptees.groups.push_back(group_to_adopt(recent, id, workspace.model()));
  return adoptees;
}

Adoptees chosen_group(const Workspace& workspace, const AdoptRequest& request, const Context& context) {
  if (!request.groups.empty() || request.since) throw UsageError("‹where› goes in place of groups and ‹since›");
  const auto chosen = workspace.indexed().filters->apply(workspace.indexed(), request.conditions, {}, context);
  Adoptees adoptees{{RecentGroup()}, {}, workspace.corpus().usable_tokens()};
  RecentGroup& group = adoptees.groups.front();
  for (std::size_t d = 0; d < chosen->size(); ++d) {
    (chosen->contains(d) ? group.documents : adoptees.others).push_back(d);
    if (chosen->contains(d) && !workspace.index(workspace.level_index({})).is_empty(d)) group.distinct.push_back(d);
  }
  if (group.distinct.size() < 2)
    throw UsageError("a topic needs two documents or more with words that the model knows");
  if (adoptees.others.empty()) throw UsageError("a topic cannot be made of all the documents. Choose fewer");
  return adoptees;
}

void name_new_topics(Model& model) {
  TopicNamer namer(model.dictionary);
  for (const Level& level : model.levels) {
    for (const Topic& topic : level.topics) namer.reserve(topic.name);
  }
  namer.name_topics(model.levels.back());
}

std::string_view main_topic_id(const Workspace& workspace, std::size_t document) {
  const Topic* topic = workspace.indexed().main_topic(document, workspace.level_index({}));
  return topic == nullptr ? std::string_view() : topic->id;
}

AdoptedTopic describe_adopted(const RecentGroup& group, const std::string& id, const Workspace& workspace) {
  const auto [level, place] = find_topic(workspace.model(), id);
  const Draft topic = draft_of(workspace.model().levels[level], place);
  AdoptedTopic adopted{
      group.id, id, topic.name, {}, top_words(topic, workspace.model().dictionary), group.documents.size()};
  if (!topic.parents.empty()) adopted.parent = topic.parents.front().id;
  for (const std::size_t document : group.documents) adopted.held += main_topic_id(workspace, document) == id ? 1 : 0;
  adopted.size = workspace.assignment().sizes(level)[place];
  return adopted;
}

}  // namespace

AdoptReport adopt_groups(const std::filesystem::path& root, const AdoptRequest& request, const Context& context) {
  const std::string given_name = checked_name(request.name.value_or(""));
  Change change(root, false);
  const Workspace before(change.state());
  const StoredCorpus& corpus = before.corpus();
  const Adoptees adoptees = (request.conditions.empty() ? new_groups : chosen_group)(before, request, context);

  Model model = load_model_as_stored(change.state(), change.state().require(kModelPart));
  Ledger ledger = open_ledger(change);
  for (Mark& mark : ledger.marks) {
    if (mark.part == change.state().require(kModelPart).id) mark.part = 0;  // every topic goes on to the new version
  }
  std::vector<std::pair<const RecentGroup*, std::string>> adopted;
  for (const RecentGroup& group : adoptees.groups) {
    const std::string& topic = adopted.emplace_back(&group, fmt::format("t{}", ++ledger.last_topic)).second;
    add_topic_of_documents(model, {.id = topic, .name = group.name}, corpus.documents.subset(group.distinct),
                           corpus.vocabulary, adoptees.tokens, context);
    // Otherwise the next `improve` might give so small a topic's place to another.
    ledger.add({.verdict = Verdict::kGood, .name = given_name, .topic = topic, .held_by_name = true});
  }
  if (!request.conditions.empty()) name_new_topics(model);
  store_ledger(change, ledger);
  ModelInfo info = before.model_info();
  info.edited = true;
  info.levels.back().perplexities.clear();
  model_step(change, corpus, model,
             Collection(corpus.documents, corpus.vocabulary, model.dictionary, context, {.cached_bytes = 0}),
             std::move(info), context);

  const Workspace after(change.state());
  AdoptReport report{.version = after.model_info().version, .old = adoptees.others.size()};
  for (const auto& [group, topic] : adopted) report.topics.push_back(describe_adopted(*group, topic, after));
  for (const std::size_t document : adoptees.others)
    report.moved += main_topic_id(before, document) == main_topic_id(after, document) ? 0 : 1;
  change.commit("adopt", context, count_of(adopted.size(), "topic") + " added");
  return report;
}

struct AdoptOperation {
  AdoptRequest request;

  void declare(OptionTable& add) {
    add("group_ids", request.groups, "The ids of new groups, as `changes` gives them", {.flag = "GROUP"});
    add("where", request.conditions, "In place of groups: make one topic of the documents with this value",
        {.label = "FIELD=VALUE"});
    add("since", request.since, "The date that `changes` was given", {.label = "DATE"});
    add("name", request.name, "Your own name for the topic");
  }

  [[nodiscard]] AdoptReport run(const Call& call) const { return adopt_groups(call.root, request, call.context); }
};

Operation adopt_operation() {
  return operation<AdoptOperation>(
      "Make a topic of a new group or chosen documents, and leave the other topics as they are",
      "topicsmith adopt news g3fa91c --name Refunds");
}

}  // namespace topicsmith
