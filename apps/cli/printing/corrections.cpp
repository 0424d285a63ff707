#include "printing.h"
#include "tidy_csv.h"

namespace topicsmith::cli {
namespace {

std::string topic_or_none(const std::optional<std::string>& topic) {
  return printable(topic.value_or(std::string(kNoTopic)));
}

std::string standing_of(const CorrectedDocument& document) {
  if (document.state == CorrectionState::kDocumentGone) return "waits: the document is gone";
  if (document.state == CorrectionState::kTopicGone) return "waits: the topic is gone";
  return document.model_topic == document.topic ? "the model agrees"
                                                : "the model says " + topic_or_none(document.model_topic);
}

void print_rows(Console& console, std::span<const CorrectedDocument> documents) {
  for (const CorrectedDocument& document : documents) {
    console.line("{}  {}{}  ({})  {}", printable(document.id), topic_or_none(document.topic),
                 document.name.empty() ? "" : " " + printable(document.name), standing_of(document),
                 utf8_prefix(document.title, 60));
  }
}

}  // namespace

void print_corrections(Console& console, const CorrectionList& list) {
  if (!console.has("--csv")) {
    print_rows(console, list.corrections);
    if (list.corrections.empty()) console.line("No corrections.");
    return;
  }
  CsvText csv = csv_with("id topic name model_topic state title");
  for (const CorrectedDocument& document : list.corrections) {
    csv.inert_cell(document.id).cell(topic_or_none(document.topic)).inert_cell(document.name);
    csv.cell(document.model_topic.value_or("")).cell(name_of(document.state)).inert_cell(document.title);
    csv.end_row();
  }
  console.write(csv.text());
}

void print_assigned(Console& console, const CorrectionList& list) {
  constexpr std::size_t kMostShown = 20;
  if (list.corrections.size() <= kMostShown) print_rows(console, list.corrections);
  console.line("Assigned {}. `improve` makes like documents follow, and `undo` takes this back.",
               count_of(list.corrections.size(), "document"));
}

void print_unassigned(Console& console, const CorrectionList& list) {
  console.line("Cleared {}. `undo` takes this back.", count_of(list.corrections.size(), "correction"));
}

}  // namespace topicsmith::cli
