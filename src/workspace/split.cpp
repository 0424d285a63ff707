#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/edit_change.h"

namespace topicsmith {

EditReport split_apart(const std::filesystem::path& root, const std::string& topic, std::size_t parts,
                       const Context& context) {
  if (parts < 2 || parts > 100) throw UsageError("a topic is split into 2 to 100 parts");
  EditChange edit(root, false, context);
  split_topic(edit.editor(), topic, parts, edit.corpus.vocabulary);
  return edit.commit("split");
}

}  // namespace topicsmith
