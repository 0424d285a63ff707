#include "topicsmith/store/stored_ledger.h"

#include <algorithm>

#include "topicsmith/curation/likeness.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

void recognize(const Ledger& ledger, Mark& mark, const Draft& marked, std::span<const Draft> topics,
               std::span<const double> distances, PartId current, std::size_t height) {
  for (std::size_t t = 0; t < topics.size() && mark.part != current; ++t) {
    const auto is_on_it = [&](const Mark& other) { return other.part == current && other.topic == topics[t].id; };
    if (topics[t].phi == marked.phi && !marked.dead && std::ranges::none_of(ledger.marks, is_on_it)) {
      mark.part = current;
      mark.topic = topics[t].id;
      mark.height = height;
      mark.lookalikes.clear();
    } else if (distances[t] < kSameTopic) {
      mark.lookalikes.push_back(topics[t].id);
    }
  }
}

}  // namespace

Ledger load_ledger(const Snapshot& snapshot) { return snapshot.records(kLedgerPart).value_or(Ledger()); }

void store_ledger(Change& change, const Ledger& ledger) { change.add_records(kLedgerPart, ledger); }

PartId store_topics(Change& change, const Model& blank, std::span<const Draft> topics) {
  const Model model{blank.dictionary, blank.documents, {level_of(topics, blank.dictionary.size())}};
  return store_model(change, kTopicsPart, model, {}, "", {});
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
      draft.verdict = mark.verdict;
      draft.by_person = mark.by_person;
      if (!mark.name.empty()) draft.name.clear();  // the mark keeps it

      topics[i] = translate(std::move(draft));
    }
  }
  return topics;
}

void carry_marks(Change& change, const Model& model) {
  if (change.state().find(kLedgerPart) == nullptr) return;
  Ledger ledger = load_ledger(change.state());
  const PartId current = change.state().require(kModelPart).id;
  Drafts marked;
  for (std::optional<Draft>& topic : marked_topics(change.state(), ledger, model.dictionary))
    marked.push_back(std::move(topic).value_or(Draft()));
  for (Mark& mark : ledger.marks) {
    if (mark.part == 0) mark.part = current;
    mark.lookalikes.clear();
  }
  for (std::size_t level = 0; level < model.levels.size() && !marked.empty(); ++level) {
    constexpr std::size_t kAtOnce = 32;  // a sparse level may not fit in memory in full
    const std::size_t count = model.levels[level].topics.size();
    for (std::size_t first = 0; first < count; first += kAtOnce) {
      const Drafts topics = drafts_of(model.levels[level], Range{first, std::min(first + kAtOnce, count)});
      const Matrix<double> distances = kernel_distances(marked, topics, model.dictionary.rows(0).size());
      for (std::size_t i = marked.size(); i-- > 0;)  // a topic has one mark, the newest
        recognize(ledger, ledger.marks[i], marked[i], topics, distances[i], current, model.levels.size() - 1 - level);
    }
  }
  for (Mark& mark : ledger.marks) {
    if (mark.part != current && !mark.by_person && mark.verdict == Verdict::kGood) mark.verdict = Verdict::kNone;
  }
  ledger.drop_blank_marks();
  store_ledger(change, ledger);
}

Mark* mark_on(Ledger& ledger, const Snapshot& snapshot, std::string_view topic) {
  const PartId current = snapshot.require(kModelPart).id;
  const auto found =
      std::ranges::find_if(ledger.marks, [&](const Mark& mark) { return mark.part == current && mark.topic == topic; });
  return found == ledger.marks.end() ? nullptr : &*found;
}

Mark* mark_like(Ledger& ledger, std::string_view topic) {
  Mark* found = nullptr;
  for (Mark& mark : ledger.marks) {
    if (mark.looks_like(topic) && (found == nullptr || mark.by_person || !found->by_person)) found = &mark;
  }
  return found;
}

}  // namespace topicsmith
