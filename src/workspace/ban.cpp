#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/edit_change.h"

namespace topicsmith {

EditReport ban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
               const Context& context) {
  if (words.empty()) throw UsageError("name a word to ban");
  EditChange edit(root, false, context);
  ban_words(edit.editor(), topic, words, edit.corpus.description.analyzer);
  return edit.commit("ban");
}

}  // namespace topicsmith
