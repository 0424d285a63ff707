#include "printing.h"

namespace topicsmith::cli {
namespace {

std::string interval(const std::optional<Estimate>& estimate) {
  return estimate ? fmt::format("{:.3f} ({:.2f}–{:.2f})", estimate->mean, estimate->low, estimate->high) : "";
}

void print_table(Console& console, const AssessmentReport& report) {
  const auto at_depth = [&](std::string_view name) { return fmt::format("{}@{}", name, report.depth); };
  console.line("{:14} {:>7}  {:18} {:18} {:18} {:18} {:18} {}", "", "Queries", at_depth("Precision"),
               at_depth("Recall"), at_depth("F1"), at_depth("nDCG"), "MAP", "Median time");
  for (const std::vector<SourceScores>* group : {&report.methods, &report.assessors}) {
    for (const SourceScores& row : *group) {
      const auto shown = [&](const std::optional<Estimate>& estimate) {
        return row.queries > 0 || !estimate ? interval(estimate) : "not judged";
      };
      const double seconds = row.median_seconds.value_or(0);
      const std::string time =
          group == &report.methods ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.3g} min", seconds / 60);
      console.line("{:14} {:7}  {:18} {:18} {:18} {:18} {:18} {}", printable(row.name), row.queries,
                   shown(row.precision), shown(row.recall), shown(row.f1), shown(row.ndcg), shown(row.map),
                   row.median_seconds ? time : "");
    }
  }
}

}  // namespace

void print_assessment(Console& console, const AssessmentReport& report) {
  print_table(console, report);
  console.line("\n{}. In brackets: 95% bootstrap intervals over queries.", count_of(report.judgements, "judgement"));
  for (const SourceScores& row : report.methods) {
    if (row.queries == 0) continue;
    if (const auto gap = row.map_behind_best) {
      console.line("{} is {:.3f} ({:.3f} to {:.3f}) of MAP behind {}{}.", printable(row.name), gap->mean, gap->low,
                   gap->high, printable(report.methods[0].name), gap->low > 0 ? "" : ", which may be chance");
    }
    if (row.unanswered > 0)
      console.line("{} has no results for {} of the judged queries, which count as 0.", printable(row.name),
                   row.unanswered);
    if (row.unjudged > 0.005)
      console.line("{:.0f}% of {}'s first hits are unjudged, and count as not relevant.", row.unjudged * 100,
                   printable(row.name));
  }
  for (const SourceScores& row : report.assessors) {
    if (row.unjudged > 0.005)
      console.line("{:.0f}% of what {} found is not judged by another, and counts as not relevant.", row.unjudged * 100,
                   printable(row.name));
  }
  if (!report.assessors.empty())
    console.line("An assessor is scored on all that they found, by the others' judgements.");
  if (const auto agreement = report.agreement) {
    console.line("Assessors agree in {:.0f}% of their votes on {}{}.", agreement->observed * 100,
                 count_of(agreement->documents, "document"),
                 agreement->alpha ? fmt::format("; Krippendorff's α is {:.2f}", *agreement->alpha) : "");
  }
}

void print_assessment_counts(Console& console, const AssessmentCounts& counts) {
  console.line("Queries: {}. Lists of results: {}. Judgements: {}.", counts.queries, counts.answers, counts.judgements);
}

void print_judging_sheet(Console& console, const JudgingSheet& sheet) { console.write(judging_sheet(sheet.items)); }

}  // namespace topicsmith::cli
