#include <array>

#include "printing.h"
#include "topicsmith/formats/tables/table_text.h"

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

TableCell shown_cell(std::string_view text) { return {CellKind::kText, printable(text)}; }

void add_segment_rows(const InferredDocument& document, SpreadsheetCsv& csv) {
  for (const TextSegment& segment : document.segments) {
    csv.add_row(std::array{shown_cell(document.id), count_cell(segment.begin), count_cell(segment.end),
                           shown_cell(segment.topic), shown_cell(segment.name), shown_cell(segment.text)});
  }
}

void add_guess_rows(const InferredDocument& document, SpreadsheetCsv& csv) {
  for (const WeightedWord& guess : document.predicted)
    csv.add_row(std::array{shown_cell(document.id), shown_cell(guess.word), fraction_cell(guess.weight)});
}

void add_topic_row(const InferredDocument& document, SpreadsheetCsv& csv) {
  csv.add_row(std::array{shown_cell(document.id), shown_cell(document.topic), shown_cell(document.topic_name),
                         document.topic.empty() ? TableCell() : fraction_cell(document.topic_weight)});
}

/// The tables are those of Python's frames.
void write_inference(Console& console, const Inference& inference) {
  if (console.has("segments") && console.has("predict"))
    throw UsageError("with --csv, give --segments or --predict, not both");
  SpreadsheetCsv csv{"id,topic,topic_name,topic_weight\n"};
  auto* add_rows = add_topic_row;
  if (console.has("segments")) {
    csv.text = "id,begin,end,topic,name,text\n";
    add_rows = add_segment_rows;
  } else if (console.has("predict")) {
    csv.text = "id,word,weight\n";
    add_rows = add_guess_rows;
  }
  console.notes(inference.documents.for_each([&](const InferredDocument& document) {
    add_rows(document, csv);
    console.write(std::exchange(csv.text, {}));
  }));
}

}  // namespace

void print_inference(Console& console, const Inference& inference) {
  if (console.has("--csv")) {
    write_inference(console, inference);
    return;
  }
  console.notes(
      inference.documents.for_each([&](const InferredDocument& document) { print_document(console, document); }));
}

}  // namespace topicsmith::cli
