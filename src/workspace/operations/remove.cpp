#include <algorithm>
#include <utility>

#include "topicsmith/base/string_map.h"
#include "topicsmith/search/field_column.h"
#include "topicsmith/store/erasure.h"
#include "topicsmith/store/living_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/removal.h"
#include "topicsmith/workspace/steps/replacing.h"

namespace topicsmith {
namespace {

/// Whether each id has been found.
using Sought = StringMap<bool>;

std::vector<std::size_t> documents_named(const Corpus& corpus, const CorpusDescription& about, Sought& sought) {
  std::vector<std::size_t> documents;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    const Document document = corpus[d];
    for (const std::string_view id : {document.id(), whole_id(document, about)}) {
      if (!sought.contains(id)) continue;
      sought[std::string(id)] = true;
      if (documents.empty() || documents.back() != d) documents.push_back(d);
    }
  }
  return documents;
}

struct MeetingConditions {
  std::vector<std::size_t> documents;
  std::optional<std::string> lacking;  // a field that none of these has, though those of another step may
};

MeetingConditions documents_where(const DocumentFields& fields, std::span<const Condition> conditions,
                                  const Context& context) {
  DocumentSet chosen(fields.corpus.size(), true);
  for (const std::vector<Condition>& alternatives : group_alternatives(conditions)) {
    const FieldColumn column(fields, alternatives[0].field, context);
    if (column.size() == 0) return {.lacking = alternatives[0].field};
    chosen.keep(documents_meeting(alternatives, column, fields, context), alternatives[0].relation != "!=");
  }
  MeetingConditions found;
  chosen.for_each({0, chosen.size()}, [&](std::size_t document) { found.documents.push_back(document); });
  return found;
}

/// Every stored copy of the live `documents`, and all else that the settings name.
std::vector<DocumentTrace> traces_of(const Snapshot& snapshot, const StoredCorpus& corpus,
                                     std::span<const std::size_t> documents, const RemovalSettings& settings,
                                     Sought& sought, const Context& context) {
  for (const std::size_t d : documents) {
    const Document document = corpus.documents[d];
    const CorpusDescription& about = corpus.description;
    // An earlier version of a text may have had more passages.
    if (settings.ids.empty()) sought[std::string(about.profiling ? document.id() : whole_id(document, about))] = true;
  }
  const auto choose = [&](const DocumentFields& fields, CorpusDescription about) {
    if (about.info.profiles) about.profiling = corpus.description.profiling;
    std::vector<std::size_t> named = documents_named(fields.corpus, about, sought);
    if (settings.conditions.empty()) return named;
    std::vector<std::size_t> both;
    std::ranges::set_union(named, documents_where(fields, settings.conditions, context).documents,
                           std::back_inserter(both));
    return both;
  };
  return find_traces(snapshot, choose, !settings.conditions.empty(), context);
}

void check_removal(const RemovalSettings& settings) {
  if (settings.ids.empty() == settings.conditions.empty()) throw UsageError("give the documents' ids, or ‹where›");
  if (settings.pruned && !settings.erase) throw UsageError("‹pruned› goes with ‹erase›");
}

/// What is asked for; without `erase`, only its live documents. Throws if that is nothing, or all.
Erasure choose_documents(const Snapshot& snapshot, const StoredCorpus& corpus, const RemovalSettings& settings,
                         const Context& context) {
  Sought sought;
  for (const std::string& id : settings.ids) sought[id] = false;
  MeetingConditions live = settings.ids.empty()
                               ? documents_where(corpus.fields(), settings.conditions, context)
                               : MeetingConditions{documents_named(corpus.documents, corpus.description, sought)};
  Erasure chosen{std::move(live.documents)};
  if (chosen.documents.size() == corpus.documents.size())
    throw Error("that would leave no document. To start again, build with ‹force=true› or delete the workspace");
  if (settings.erase) chosen.traces = traces_of(snapshot, corpus, chosen.documents, settings, sought, context);
  if (settings.ids.empty() && chosen.documents.empty() && chosen.traces.empty()) {
    if (live.lacking) corpus.fields().refuse(*live.lacking);
    throw Error("no document meets the conditions, so nothing was removed");
  }
  for (const std::string& id : settings.ids) {
    if (!std::exchange(sought[id], true)) chosen.pruned.push_back(id);
  }
  const bool may_be_pruned = !chosen.pruned.empty() && settings.erase && has_pruned_documents(snapshot);
  if (!chosen.pruned.empty() && !(may_be_pruned && settings.pruned)) {
    throw Error(
        "no document has the id " + quote(chosen.pruned.front()) + ", so nothing was removed" +
        (may_be_pruned ? ". If it is that of one that was pruned, add ‹pruned=true› to wipe what it left" : ""));
  }
  return chosen;
}

RemovalReport foresee_removal(const Snapshot& snapshot, const RemovalSettings& settings, const Context& context) {
  check_removal(settings);
  const StoredCorpus corpus = StoredCorpus::load(snapshot, /*with_vectors=*/false);
  const Erasure chosen = choose_documents(snapshot, corpus, settings, context);
  RemovalReport report{.documents = corpus.documents.size() - chosen.documents.size()};
  for (const std::size_t document : chosen.documents) report.removed.emplace_back(corpus.documents[document].id());
  return report;
}

}  // namespace

RemovalReport remove(const std::filesystem::path& root, const RemovalSettings& settings, const Context& context) {
  check_removal(settings);
  Change change(root, false);
  StoredCorpus corpus = StoredCorpus::load(change.state());
  const Erasure chosen = choose_documents(change.state(), corpus, settings, context);
  RemovalReport report{.documents = corpus.documents.size() - chosen.documents.size(), .erased = settings.erase};
  if (settings.erase) {
    ErasureReport erased = erase_documents(change, std::move(corpus), chosen, context);
    report.removed = std::move(erased.ids);
    report.pruned_steps = std::move(erased.steps);
    report.notes = std::move(erased.notes);
    return report;
  }
  for (const std::size_t document : chosen.documents) report.removed.emplace_back(corpus.documents[document].id());
  remove_documents(corpus, chosen.documents);
  settle_documents(change, corpus, Merging::kAsNeeded, context);
  change.commit("remove", context, count_of(chosen.documents.size(), "document"));
  return report;
}

struct RemoveOperation {
  RemovalSettings settings;
  bool dry_run = false;

  void declare(OptionTable& add) {
    add("ids", settings.ids, "The documents to take out", {.flag = "ID"});
    declare_conditions(add, settings.conditions);
    add("erase", settings.erase, "Also wipe them from every earlier step, model and index. This cannot be undone");
    add("pruned", settings.pruned,
        "With erase: the ids may be of documents that were pruned, so wipe every word that no document has now");
    add("dry_run", dry_run, "Only list the live documents that would go", {.in_command = false});
  }

  [[nodiscard]] RemovalReport run(const Call& call) const {
    if (dry_run) return foresee_removal(Snapshot::read(call.root), settings, call.context);
    return remove(call.root, settings, call.context);
  }
};

Operation remove_operation() {
  return operation<RemoveOperation>("Take documents out, and keep the topics",
                                    "topicsmith remove tickets 1041 1042\n"
                                    "topicsmith remove tickets --where customer=C17 --erase");
}

}  // namespace topicsmith
