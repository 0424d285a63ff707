#include <fmt/core.h>

#include <map>

#include "topicsmith/base/string_map.h"
#include "topicsmith/search/field_column.h"
#include "topicsmith/store/living_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/removal.h"
#include "topicsmith/workspace/steps/replacing.h"

namespace topicsmith {
namespace {

std::vector<std::size_t> documents_named(const StoredCorpus& corpus, std::span<const std::string> ids) {
  StringMap<bool> is_found;
  for (const std::string& id : ids) is_found[id] = false;
  std::vector<std::size_t> documents;
  for (std::size_t d = 0; d < corpus.documents.size(); ++d) {
    const std::string_view own = corpus.documents[d].id();
    for (const std::string_view id : {own, whole_id(corpus.documents[d], corpus.description)}) {
      if (!is_found.contains(id)) continue;
      is_found[std::string(id)] = true;
      if (documents.empty() || documents.back() != d) documents.push_back(d);
    }
  }
  for (const std::string& id : ids) {
    if (!is_found[id]) throw Error("no document has the id " + quote(id) + ", so nothing was removed");
  }
  return documents;
}

std::vector<std::size_t> documents_where(const StoredCorpus& corpus, std::span<const Condition> conditions,
                                         const Context& context) {
  const DocumentFields fields = corpus.fields();
  DocumentSet chosen(corpus.documents.size(), true);
  for (const std::vector<Condition>& alternatives : group_alternatives(conditions)) {
    const FieldColumn column(fields, alternatives[0].field, context);
    chosen.keep(documents_meeting(alternatives, column, fields, context), alternatives[0].relation != "!=");
  }
  std::vector<std::size_t> documents;
  chosen.for_each({0, chosen.size()}, [&](std::size_t document) { documents.push_back(document); });
  if (documents.empty()) throw Error("no document meets the conditions, so nothing was removed");
  return documents;
}

}  // namespace

RemovalReport remove(const std::filesystem::path& root, const RemovalSettings& settings, const Context& context) {
  if (settings.ids.empty() == settings.conditions.empty()) throw UsageError("give the documents' ids, or ‹where›");
  Change change(root, false);
  StoredCorpus corpus = StoredCorpus::load(change.state());
  const std::vector<std::size_t> documents = settings.ids.empty()
                                                 ? documents_where(corpus, settings.conditions, context)
                                                 : documents_named(corpus, settings.ids);
  if (documents.size() == corpus.documents.size())
    throw Error("that would leave no document. To start again, build with ‹force=true› or delete the workspace");
  RemovalReport report{.documents = corpus.documents.size() - documents.size()};
  for (const std::size_t document : documents) report.removed.emplace_back(corpus.documents[document].id());
  remove_documents(corpus, documents);
  settle_documents(change, corpus, Merging::kAsNeeded, context);
  change.commit("remove", context, count_of(documents.size(), "document"));
  return report;
}

struct RemoveOperation {
  RemovalSettings settings;

  void declare(OptionTable& add) {
    add("ids", settings.ids, "The documents to take out", {.flag = "ID"});
    declare_conditions(add, settings.conditions);
  }

  [[nodiscard]] RemovalReport run(const Call& call) const { return remove(call.root, settings, call.context); }
};

Operation remove_operation() {
  return operation<RemoveOperation>("Take documents out, and keep the topics",
                                    "topicsmith remove tickets 1041 1042\n"
                                    "topicsmith remove tickets --where customer=C17");
}

}  // namespace topicsmith
