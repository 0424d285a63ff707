#include "topicsmith/search/recent_filters.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/search/selection.h"

namespace topicsmith {
namespace {

DocumentSet documents_of_topic(const IndexedCorpus& indexed, const std::string& id) {
  const TopicPlace place = find_topic(indexed.model, id);
  if (!indexed.model.levels[place.level].topics[place.topic].is_live_subject())
    throw UsageError(quote(id) + " is a background or dead topic, so no document is in it");
  return DocumentSet::of(indexed.corpus.size(), [&](std::size_t document) {
    return indexed.assignment.main_topic(document, place.level) == place.topic;
  });
}

}  // namespace

std::shared_ptr<const DocumentSet> RecentFilters::apply(const IndexedCorpus& indexed,
                                                        const std::vector<Condition>& conditions,
                                                        const std::vector<std::string>& topics,
                                                        const Context& context) {
  return results_.get({conditions, topics}, [&] {
    const auto open = std::make_shared<DocumentSet>(topics.empty() ? DocumentSet(indexed.corpus.size(), true)
                                                                   : within(indexed, topics));
    for (const std::vector<Condition>& alternatives : group_alternatives(conditions))
      open->keep(having(indexed, alternatives, context), alternatives[0].relation != "!=");
    return open;
  });
}

DocumentSet RecentFilters::within(const IndexedCorpus& indexed, std::span<const std::string> topics) {
  DocumentSet found(indexed.corpus.size(), false);
  for (const std::string& id : topics)
    found.add(*topics_.get(id, [&] { return std::make_shared<DocumentSet>(documents_of_topic(indexed, id)); }));
  return found;
}

DocumentSet RecentFilters::having(const IndexedCorpus& indexed, std::span<const Condition> alternatives,
                                  const Context& context) {
  const Condition& first = alternatives[0];
  if (first.field == kSelectionField) return selected_documents(indexed, alternatives);
  if (first.field != "@topic" || !first.is_equality()) {
    const auto column =
        columns_.get(first.field, [&] { return std::make_shared<FieldColumn>(indexed.fields, first.field, context); });
    if (column->size() > 0 || field_key(first.field) != "topic" || !first.is_equality())
      return documents_meeting(alternatives, *column, indexed.fields, context);
  }
  std::vector<std::string> ids;
  for (const Condition& condition : alternatives) ids.push_back(condition.value);
  return within(indexed, ids);
}

}  // namespace topicsmith
