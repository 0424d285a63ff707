#include "topicsmith/curation/edits.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/edit_change.h"

namespace topicsmith {

EditReport ban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
               const Context& context) {
  if (words.empty()) throw UsageError("name a word to ban");
  EditChange edit(root, EditReach::kFewTopics, context);
  ban_words(edit.editor(), topic, words, edit.corpus.description.analyzer);
  return edit.commit("ban");
}

struct BanOperation {
  std::string topic;
  std::vector<std::string> words;

  void declare(OptionTable& add) {
    add("topic", topic, "A topic's id", {.flag = "TOPIC", .required = true});
    add("words", words, "Words, phrases or tags to take out of it", {.flag = "WORD"});
  }

  [[nodiscard]] EditReport run(const Call& call) const { return ban(call.root, topic, words, call.context); }
};

Operation ban_operation() {
  return operation<BanOperation>("Take words out of a topic", "topicsmith ban news t3 writes article");
}

}  // namespace topicsmith
