#include <set>

#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/edit_change.h"

namespace topicsmith {

EditReport merge(const std::filesystem::path& root, const std::vector<std::string>& topics,
                 const std::optional<std::string>& name, const Context& context) {
  if (topics.size() < 2 || std::set(topics.begin(), topics.end()).size() < topics.size())
    throw UsageError("name two or more different topics to merge");
  const std::string given_name = checked_name(name.value_or(""));
  EditChange edit(root, false, context);
  merge_topics(edit.editor(), topics, given_name);
  return edit.commit("merge");
}

}  // namespace topicsmith
