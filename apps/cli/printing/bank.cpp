#include "printing.h"

namespace topicsmith::cli {

void print_bank(Console& console, const BankReport& report) {
  console.line("Topic  Recurred  {:>6}", printable(report.measure));
  for (const BankedTopic& topic : report.topics) {
    console.line("{:<5}  {:>8}  {:>6}  {}", topic.id, fmt::format("{}/{}", topic.recurred, topic.models),
                 number_text(topic.score), printable(topic.name));
    console.line("{:25}{}", "", printable(join(topic.words)));
  }
  console.line("{}; perplexity {}, or {} with a free background topic.", count_of(report.topics.size(), "topic"),
               number_text(report.perplexity), number_text(report.perplexity_with_background));
  if (report.growth.steps.empty()) return;
  console.line("{} {}.", report.growth.settled ? "It stopped growing after" : "It may still grow after these",
               count_of(report.growth.steps.size(), "model"));
}

void print_bank_scores(Console& console, const BankComparison& comparison) {
  for (const BankMatch& match : comparison.matches) {
    console.line("{:.2f}  {} {} → {} {}", match.distance, match.topic, printable(match.name), printable(match.nearest),
                 printable(match.nearest_name));
  }
  console.line("At bank: precision {:.3f}, recall {:.3f}, coherence {:.3f}", comparison.precision, comparison.recall,
               comparison.coherence);
}

}  // namespace topicsmith::cli
