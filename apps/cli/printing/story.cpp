#include <ranges>

#include "printing.h"

namespace topicsmith::cli {

void print_models(Console& console, const ModelList& list) {
  for (const ModelCard& model : list.models) {
    console.line("{}{:>4}  {}", model.current ? "*" : " ", model.version, printable(model.name));
    console.line("       Such as: {}", printable(join(model.largest, " · ")));
    for (const std::string& sentence : model.done) console.line("       {}", printable(sentence));
  }
  if (list.models.empty()) console.line("No models.");
}

void print_story(Console& console, const Story& story) {
  for (const auto& step : std::views::reverse(story.steps)) {
    console.line("{}{:>4}  {}{}{}", step.current ? "*" : " ", step.step, printable(step.sentence),
                 step.undone ? "  (undone)" : "", step.pruned ? "  (pruned)" : "");
  }
}

void print_review(Console& console, const ReviewSheet& sheet) {
  console.line("{}.", sheet.quality);
  for (const ReviewedTopic& topic : sheet.topics) {
    std::vector<std::string> alike;
    for (const LikeTopic& other : topic.alike)
      alike.push_back(fmt::format("{} {:.0f}%", other.id, 100 * other.likeness));
    console.line("{:<4} {:<7} {}{}{}", printable(topic.id), topic.grade, printable(topic.name),
                 alike.empty() ? "" : "  (like " + printable(join(alike)) + ")",
                 topic.banned.empty() ? "" : "  banned: " + printable(join(topic.banned)));
  }
}

}  // namespace topicsmith::cli
