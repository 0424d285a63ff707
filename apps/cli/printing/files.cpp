#include "printing.h"

namespace topicsmith::cli {

void print_export(Console& console, const ExportReport& report) {
  for (const std::string& file : report.files) console.line("{}", printable(file));
  if (report.empty_documents == 0) return;
  console.note("Note: " + count_of(report.empty_documents, "empty document") + " got uniform rows");
}

void print_labelling(Console& console, const Labelling& report) {
  const std::string unfit =
      report.without_topic == 0 ? "" : fmt::format(", {} without a topic", count_of(report.without_topic, "row"));
  console.line("{}: {}{}", printable(report.files.at(0)), count_of(report.rows, "row"), unfit);
}

void print_verification(Console& console, const VerifyReport& report) {
  for (const std::string& problem : report.problems) console.note(problem);
  if (!report.ok) throw Error(count_of(report.problems.size(), "damaged file"));
  if (console.json) return;
  console.line("All {} files are whole ({:.1f} MB)", report.files, static_cast<double>(report.bytes) / 1e6);
}

}  // namespace topicsmith::cli
