#include "topicsmith/workspace/prune.h"

#include <fmt/format.h>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"

namespace topicsmith::cli {
namespace {

void print_pruning(Console& console, const PruneReport& report) {
  if (report.bytes == 0) {
    console.line("Nothing to prune. A lower --keep keeps fewer steps.");
    return;
  }
  console.line("{} {:.1f} MB: {}, {} and {}.", report.dry_run ? "Would free" : "Freed",
               static_cast<double>(report.bytes) / 1e6, count_of(report.steps.size(), "step"),
               count_of(report.versions.size(), "model version"), count_of(report.trials, "trial"));
  if (!report.steps.empty()) console.line("Steps: {}", fmt::join(report.steps, ", "));
  if (!report.versions.empty()) console.line("Model versions: {}", fmt::join(report.versions, ", "));
}

}  // namespace

void define_prune(Command command) {
  const auto workspace = std::make_shared<std::string>();
  const auto settings = std::make_shared<PruneSettings>();
  command.workspace(*workspace);
  command.option(
      "--keep", "N",
      [settings](const std::string& text) {
        settings->keep = static_cast<std::size_t>(parse_integer(text, "--keep", 1, std::numeric_limits<int>::max()));
      },
      fmt::format("Keep the last N steps of the history, the current one among them (default: {})", settings->keep));
  command.flag("--dry-run", settings->dry_run, "Show what would go, and delete nothing");
  command.example("topicsmith prune news --keep 3 --dry-run\n  topicsmith prune news --keep 3");
  command.run([workspace, settings](Console& console) {
    print_report(console, prune(*workspace, *settings, console.context()), print_pruning);
  });
}

}  // namespace topicsmith::cli
