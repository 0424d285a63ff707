#include "topicsmith/store/stored_ledger.h"

#include <algorithm>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

Ledger load_ledger(const Snapshot& snapshot) { return snapshot.records(kLedgerPart).value_or(Ledger()); }

Ledger open_ledger(const Change& change) {
  const Snapshot& snapshot = change.state();
  Ledger ledger = load_ledger(snapshot);
  ledger.last_mark = std::max(ledger.last_mark, last_id_ever(snapshot, kLedgerPart));
  for (const Part* model : snapshot.all(kModelPart)) {
    for (const Level& level : kModelPart.description(*model).levels) {
      for (const Topic& topic : level.topics) {
        if (topic.id.starts_with('t'))
          ledger.last_topic = std::max(ledger.last_topic, parse_count(topic.id.substr(1)).value_or(0));
      }
    }
  }
  return ledger;
}

void store_ledger(Change& change, const Ledger& ledger) { change.add_records(kLedgerPart, ledger, {ledger.last_mark}); }

PartId store_topics(Change& change, const Model& blank, const Level& topics) {
  return store_model(change, kTopicsPart, {blank.dictionary, blank.documents, {topics}}, {}, "", {});
}

std::vector<std::optional<Draft>> marked_topics(const Snapshot& snapshot, const Ledger& ledger,
                                                const Dictionary& dictionary) {
  std::map<PartId, std::vector<std::size_t>> by_part;
  for (std::size_t i = 0; i < ledger.marks.size(); ++i) {
    if (ledger.marks[i].part != 0) by_part[ledger.marks[i].part].push_back(i);
  }
  std::vector<std::optional<Draft>> topics(ledger.marks.size());
  for (const auto& [part, numbers] : by_part) {
    const Model model = load_model_as_stored(snapshot, snapshot.part(part));
    const TopicTranslator translate(model.dictionary, dictionary);
    for (const std::size_t i : numbers) {
      const Mark& mark = ledger.marks[i];
      const TopicPlace place = find_topic(model, mark.topic);
      Draft draft = draft_of(model.levels[place.level], place.topic);
      draft.verdict = mark.standing();
      draft.by_person = mark.by_person || mark.is_only_named();
      if (!mark.name.empty()) draft.name.clear();  // the mark keeps it

      topics[i] = translate(std::move(draft));
    }
  }
  return topics;
}

void carry_marks(Change& change, const Model& model) {
  if (change.state().find(kLedgerPart) == nullptr) return;
  Ledger ledger = load_ledger(change.state());
  follow_model(ledger, marked_topics(change.state(), ledger, model.dictionary), model,
               change.state().require(kModelPart).id);
  store_ledger(change, ledger);
}

Mark* mark_on(Ledger& ledger, const Snapshot& snapshot, std::string_view topic) {
  return ledger.on(snapshot.require(kModelPart).id, topic);
}

}  // namespace topicsmith
