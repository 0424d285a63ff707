#include "printing.h"

namespace topicsmith::cli {
namespace {

void print_document(Console& console, const InferredDocument& document) {
  std::vector<std::string> guesses;
  for (const WeightedWord& guess : document.predicted) {
    guesses.push_back(fmt::format("{} {:.0f}%", printable(guess.word), guess.weight * 100));
  }
  const std::string result = guesses.empty() ? shares_text(document.topics) : join(guesses, " · ");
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
