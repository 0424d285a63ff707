#include "printing.h"

namespace topicsmith::cli {

void print_edit(Console& console, const EditReport& report) {
  if (report.thresholds)
    console.line("By {}, good is {} or more and bad is {} or less.", printable(*report.measure),
                 number_text(report.thresholds->good), number_text(report.thresholds->bad));
  for (std::size_t i = 0; i < report.rounds.size() && (report.thresholds || report.rounds.size() > 1); ++i) {
    const Round& round = report.rounds[i];
    console.line("Round {:2}: {} good, {} bad; mean {} {}, perplexity {:.0f}{}", i + 1, round.good, round.bad,
                 printable(*report.measure), number_text(round.score), round.perplexity,
                 round.refused ? "; not kept, as it did not raise " + *round.refused : "");
  }
  std::vector<std::string> kept;
  for (const EditedTopic& topic : report.kept) kept.push_back(printable(topic.id));
  console.line("Kept {} exactly{}{}", count_of(kept.size(), "topic"), kept.empty() ? "" : ": ", join(kept, " "));
  for (const auto& [title, topics] :
       {std::pair("Changed", &report.changed), {"Found", &report.found}, {"Lost", &report.lost}}) {
    console.line("{} {}", title, topics->size());
    for (const EditedTopic& topic : *topics) {
      console.line("  {:<4} {}{}{}", printable(topic.id), topic.words.empty() ? "(dead)" : printable(topic.name),
                   topic.distance ? fmt::format("  (by {:.0f}%)", *topic.distance * 100) : "",
                   marks_text(topic.mark, topic.seen));
      if (topics == &report.found || (topics == &report.changed && topics->size() == 1))
        console.line("       {}", printable(join(topic.words)));
    }
  }
  console.line("Model {} is current. `undo` takes this back.", report.version);
}

void print_marks(Console& console, const MarkList& list) {
  for (const MarkedTopic& marked : list.marks) {
    const std::string elsewhere = marked.lookalikes.empty()
                                      ? "  (of an earlier model)"
                                      : "  (of an earlier model; like " + printable(join(marked.lookalikes)) + ")";
    console.line("{:<4} {:<4} {}{}{}", marked.mark.id, printable(marked.topic.value_or("")), printable(marked.name),
                 marks_text(marked.mark, {}), marked.topic ? "" : elsewhere);
  }
  if (list.marks.empty()) console.line("No marks.");
}

}  // namespace topicsmith::cli
