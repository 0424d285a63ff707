#include "printing.h"

namespace topicsmith::cli {
namespace {

/// The best first, by the first column.
void print_topic_scores(Console& console, ScoreReport report, bool is_card) {
  std::erase_if(report.measures, [&](const MeasureReport& measure) {
    const auto is_defined = [&](const TopicScores& topic) {
      return topic.scores.contains(measure.name) && topic.scores.at(measure.name);
    };
    return std::ranges::none_of(report.topics, is_defined) ||
           (is_card && is_one_of(measure.name, "lift kernel_purity phi_sparsity"));
  });
  if (report.measures.empty()) return;
  std::ranges::stable_sort(report.topics, std::greater(),
                           [&](const TopicScores& topic) { return topic.scores.at(report.measures[0].name); });
  const auto width = [](const MeasureReport& measure) { return std::max<std::size_t>(measure.name.size(), 6); };
  std::size_t id_width = 5;
  for (const TopicScores& topic : report.topics) id_width = std::max(id_width, topic.id.size());
  std::string header = fmt::format("{:{}}", "Topic", id_width);
  for (const MeasureReport& measure : report.measures)
    header += fmt::format("  {:>{}}", printable(measure.name), width(measure));
  console.line("\n{}", header);
  for (const TopicScores& topic : report.topics) {
    std::string line = fmt::format("{:{}}", printable(topic.id), id_width);
    for (const MeasureReport& measure : report.measures)
      line += fmt::format("  {:>{}}", number_text(topic.scores.at(measure.name)), width(measure));
    console.line("{}  {}{}", line, topic.dead ? "(dead)" : printable(topic.name),
                 topic.label ? "  [" + printable(*topic.label) + "]" : "");
  }
}

}  // namespace

void print_scores(Console& console, const ScoreReport& report) {
  console.line("Model {}, level {}: {}; top {} words, {} counting\n", printable(report.model), report.level,
               count_of(report.topics.size(), "topic"), report.top_words, report.counting);
  for (const MeasureReport& measure : report.measures) {
    console.line(
        "{:18} {:>8}  {}", printable(measure.name), number_text(measure.value),
        measure.undefined ? "Undefined: " + spell_options(*measure.undefined, console.spell) : measure.meaning);
  }
  print_topic_scores(console, report, !console.has("measures"));
}

}  // namespace topicsmith::cli
