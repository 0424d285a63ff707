#pragma once

#include <optional>
#include <span>
#include <string>

#include "console.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/search/results.h"
#include "topicsmith/store/json.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/workspace.h"

// Output that several commands share.
namespace topicsmith::cli {

void print_info(Console& console, const WorkspaceInfo& info);

/// In three or four digits; "–" if it is undefined.
std::string number_text(std::optional<double> value);

std::string words_text(std::span<const WeightedWord> words);

/// "hotels 41% · flights 22%", without those under half a percent.
std::string percents_text(std::span<const WeightedWord> words);

/// "strong support: orbit (312 documents, NPMI 0.41), …"
std::string support_text(const SeedSupport& support);

/// "t3 space, launch 62% · t9 …"
std::string shares_text(std::span<const TopicShare> shares);

/// "  [good]  [already seen: m3 bad]", or nothing.
std::string marks_text(const std::optional<MarkSummary>& mark, const std::optional<MarkSummary>& seen);

/// As JSON if that was asked for, and otherwise by `print`.
void print_report(Console& console, const auto& report, const auto& print) {
  if constexpr (requires { report.notes; }) {
    for (const std::string& note : report.notes) console.note("Note: " + note);
  }
  if (console.json) {
    console.line("{}", display_json(report));
  } else {
    print(console, report);
  }
}

}  // namespace topicsmith::cli
