#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/edit_change.h"
#include "topicsmith/workspace/steps/own_regularizer.h"

namespace topicsmith {

EditReport split_apart(const std::filesystem::path& root, const std::string& topic, std::size_t parts,
                       const Context& context) {
  if (parts < 2 || parts > 100) throw UsageError("a topic is split into 2 to 100 parts");
  EditChange edit(root, EditReach::kFewTopics, context);
  split_topic(edit.editor(), topic, parts, edit.corpus.vocabulary);
  note_lost_regularizer(edit.info, "the parts", edit.report.notes);
  return edit.commit("split");
}

struct SplitOperation {
  std::string topic;
  std::size_t parts = 2;

  void declare(OptionTable& add) {
    add("topic", topic, "A topic's id", {.flag = "TOPIC", .required = true});
    add("into", parts, "Parts, up to 100");
  }

  [[nodiscard]] EditReport run(const Call& call) const { return split_apart(call.root, topic, parts, call.context); }
};

Operation split_operation() {
  return operation<SplitOperation>("Make several topics of one", "topicsmith split news t3");
}

}  // namespace topicsmith
