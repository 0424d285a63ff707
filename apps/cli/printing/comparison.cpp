#include "printing.h"

namespace topicsmith::cli {

void print_comparison(Console& console, const Comparison& comparison) {
  console.line("Model {} → model {}. A distance of 0 is the same topic, and 1 is no word in common.",
               printable(comparison.first), printable(comparison.second));
  const auto title = [](const std::optional<ComparedTopic>& topic) {
    return topic ? printable(topic->id + " " + topic->name) : "(none)";
  };
  for (const TopicPair& pair : comparison.pairs) {
    console.line("\n{:>5}  {} → {}", number_text(pair.distance), title(pair.first), title(pair.second));
    const auto words = [&](const char* label, const std::vector<std::string>& list) {
      if (!list.empty()) console.line("       {} {}", label, printable(join(list)));
    };
    words("=", pair.shared_words);
    if (pair.first) words("-", pair.first->own_words);
    if (pair.second) words("+", pair.second->own_words);
  }
}

}  // namespace topicsmith::cli
