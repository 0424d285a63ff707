#include "printing.h"

namespace topicsmith::cli {
namespace {

/// The main topic comes first, though at a broad level another may weigh more.
std::string inferred_text(const InferredDocument& document) {
  if (document.topics.empty()) return "(no topic fits)";
  std::vector<TopicShare> topics = document.topics;
  std::ranges::stable_partition(topics, [&](const TopicShare& topic) { return topic.id == document.topic; });
  return (document.topic.empty() ? "(no main topic) " : "") + shares_text(topics);
}

void print_document(Console& console, const InferredDocument& document) {
  std::vector<std::string> guesses;
  for (const WeightedWord& guess : document.predicted) {
    guesses.push_back(fmt::format("{} {:.0f}%", printable(guess.word), guess.weight * 100));
  }
  const std::string result = guesses.empty() ? inferred_text(document) : join(guesses, " · ");
  console.line("{}\t{}{}", printable(document.id), document.empty ? "(no known word)" : result,
               document.thin ? "  (few purchases)" : "");
  for (const TextSegment& segment : document.segments) {
    console.line("  [{}] {}", printable(segment.topic + " " + segment.name), printable(segment.text));
  }
}

}  // namespace

void print_inference(Console& console, const Inference& inference) {
  console.notes(
      inference.documents.for_each([&](const InferredDocument& document) { print_document(console, document); }));
}

}  // namespace topicsmith::cli
