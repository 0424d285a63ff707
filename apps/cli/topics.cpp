#include "topicsmith/workspace/topics.h"

#include <algorithm>
#include <memory>

#include "command.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith::cli {
namespace {

std::string words_text(std::span<const WeightedWord> words) {
  std::vector<std::string> pieces;
  for (const WeightedWord& word : words) pieces.push_back(word.word);
  return printable(join(pieces));
}

void print_topics(Console& console, TopicList list) {
  std::ranges::stable_sort(list.topics, {}, [](const TopicSummary& t) { return std::pair(t.background, -t.share); });
  for (const TopicSummary& topic : list.topics) {
    console.line("{:<5}{:5.1f}%  {}", topic.id, topic.share * 100, topic.dead ? "(dead)" : words_text(topic.words));
    for (const auto& [modality, words] : topic.modalities) {
      if (!words.empty()) console.line("{:13}{}: {}", "", printable(modality), words_text(words));
    }
  }
}

}  // namespace

void define_topics(Command command) {
  struct Arguments {
    std::string workspace;
    std::optional<int> words;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  command.number("--words", arguments->words, "Words for each topic (default: 10)");
  command.example("topicsmith topics news --words 15");
  command.run([arguments](Console& console) {
    const TopicList list =
        list_topics(Workspace(arguments->workspace), static_cast<std::size_t>(arguments->words.value_or(10)));
    if (console.json) {
      console.line("{}", display_json(list));
    } else {
      print_topics(console, list);
    }
  });
}

}  // namespace topicsmith::cli
