#include <map>

#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

MarkList describe_marks(const Snapshot& snapshot, const Ledger& ledger) {
  std::map<PartId, Model> models;
  MarkList list;
  for (const Mark& mark : ledger.marks) {
    if (!models.contains(mark.part))
      models.emplace(mark.part, load_model_as_stored(snapshot, snapshot.part(mark.part)));
    const Model& model = models.at(mark.part);
    const TopicPlace place = find_topic(model, mark.topic);
    const Draft topic = draft_of(model.levels[place.level], place.topic);
    const Part* current = snapshot.find(kModelPart);
    list.marks.push_back({MarkSummary::of(mark),
                          current != nullptr && current->id == mark.part ? std::optional(mark.topic) : std::nullopt,
                          mark.name.empty() ? topic.name : mark.name, top_words(topic, model.dictionary),
                          mark.lookalikes});
  }
  return list;
}

MarkList list_marks(const std::filesystem::path& root) {
  const Snapshot snapshot = Snapshot::read(root);
  return describe_marks(snapshot, load_ledger(snapshot));
}

struct MarksOperation {
  static MarkList run(const Call& call) { return list_marks(call.root); }
};

Operation marks_operation() {
  return operation<MarksOperation>("List every mark, on topics of earlier models too", "topicsmith mark news");
}

}  // namespace topicsmith
