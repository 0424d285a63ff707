#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/lifting.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/reviewing.h"
#include "topicsmith/workspace/steps/edit_change.h"

namespace topicsmith {
namespace {

std::string banned_key(const Draft& topic, const std::string& word, const Dictionary& dictionary) {
  std::vector<std::string> forms;
  for (const std::string& key : topic.banned) {
    forms.push_back(form_of_key(key, dictionary));
    if (key == word || forms.back() == word) return key;
  }
  throw UsageError(fmt::format("{} is not banned from {}, whose bans are: {}", quote(word), topic.id,
                               forms.empty() ? "none" : join(forms)));
}

/// The topic in the last stored version that has it without that ban.
std::optional<Draft> topic_before_ban(const Snapshot& snapshot, const std::string& id, const std::string& key,
                                      const Dictionary& dictionary) {
  const auto is_wanted = [&](const Topic& topic) {
    return topic.id == id && std::ranges::count(topic.banned, key) == 0;
  };
  const auto has_it = [&](const Level& level) { return std::ranges::any_of(level.topics, is_wanted); };
  const std::vector<const Part*> versions = snapshot.all(kModelPart);
  for (const Part* part : versions | std::views::reverse) {
    if (part->pruned || std::ranges::none_of(kModelPart.description(*part).levels, has_it)) continue;
    const Model model = load_model_as_stored(snapshot, *part);
    const TopicPlace place = find_topic(model, id);
    return TopicTranslator(model.dictionary, dictionary)(draft_of(model.levels[place.level], place.topic));
  }
  return std::nullopt;
}

}  // namespace

EditReport unban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
                 const Context& context) {
  if (words.empty()) throw UsageError("name a word to let back in");
  EditChange edit(root, EditReach::kFewTopics, context);
  Editor& editor = edit.editor();
  const std::size_t place = editor.open_topic(topic);
  for (const std::string& word : words) {
    const std::string key = banned_key(editor.topics[place], word, editor.dictionary());
    const std::optional<Draft> unbanned = topic_before_ban(edit.change.state(), topic, key, editor.dictionary());
    lift_ban(editor.topics[place], key, unbanned, editor.dictionary());
    if (unbanned) continue;
    edit.report.notes.push_back(fmt::format(
        "no stored model has this topic with {}, so it weighs what it does in the corpus until the topic is retrained",
        quote(word)));
  }
  return edit.commit("unban");
}

struct UnbanOperation {
  std::string topic;
  std::vector<std::string> words;

  void declare(OptionTable& add) {
    add("topic", topic, "A topic's id", {.flag = "TOPIC", .required = true});
    add("words", words, "Banned words, phrases or tags, as `review` lists them", {.flag = "WORD"});
  }

  [[nodiscard]] EditReport run(const Call& call) const { return unban(call.root, topic, words, call.context); }
};

Operation unban_operation() {
  return operation<UnbanOperation>("Let banned words back into a topic", "topicsmith unban news t3 article");
}

}  // namespace topicsmith
