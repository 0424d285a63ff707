#include <set>

#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/edit_change.h"

namespace topicsmith {

EditReport merge(const std::filesystem::path& root, const std::vector<std::string>& topics,
                 const std::optional<std::string>& name, const Context& context) {
  if (topics.size() < 2 || std::set(topics.begin(), topics.end()).size() < topics.size())
    throw UsageError("name two or more different topics to merge");
  const std::string given_name = checked_name(name.value_or(""));
  EditChange edit(root, EditReach::kFewTopics, context);
  merge_topics(edit.editor(), topics, given_name);
  return edit.commit("merge");
}

struct MergeOperation {
  std::vector<std::string> topics;
  std::optional<std::string> name;

  void declare(OptionTable& add) {
    add("topics", topics, "The ids of two or more topics", {.flag = "TOPIC", .required = true});
    add("name", name, "Your own name for the result");
  }

  [[nodiscard]] EditReport run(const Call& call) const { return merge(call.root, topics, name, call.context); }
};

Operation merge_operation() {
  return operation<MergeOperation>("Make one topic of several", "topicsmith merge news t3 t17 --name Hockey");
}

}  // namespace topicsmith
