#include "flags.h"
#include "printing.h"

namespace topicsmith::cli {
namespace {

/// The better a value, the taller its bar.
std::string sparkline(const Criterion& criterion) {
  constexpr std::array kBars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<double> values;
  for (const auto& value : criterion.mean) {
    if (value) values.push_back(*value);
  }
  std::string line;
  for (const auto& value : criterion.mean) {
    const double height =
        value ? ratio(*value - std::ranges::min(values), std::ranges::max(values) - std::ranges::min(values)) : 0;
    line +=
        value ? kBars.at(static_cast<std::size_t>((criterion.direction == "min" ? 1 - height : height) * 7.5)) : " ";
  }
  return line;
}

void print_criterion(Console& console, const Criterion& criterion) {
  const std::vector<int>& band = criterion.shape.band;
  std::string where = band.empty() ? "" : fmt::format("{}", band.front());
  if (band.size() > 1) where += fmt::format("–{}", band.back());
  const std::string bests =
      criterion.best_mean ? fmt::format("{:.0f} ± {:.0f}", *criterion.best_mean, *criterion.best_deviation) : "";
  console.line("{:18} {:16} {:9} {:10} {}", criterion.name, criterion.shape.kind, where, bests, sparkline(criterion));
}

void print_criteria(Console& console, const CountReport& report) {
  console.line("{} to {} topics over {}. A taller bar is better.\n", report.topics.front(), report.topics.back(),
               count_of(report.vocabulary, "term"));
  console.line("{:18} {:16} {:9} {:10}", "Criterion", "Curve", "Band", "Best");
  for (const Criterion& criterion : report.criteria) print_criterion(console, criterion);
  if (report.renormalization) print_criterion(console, *report.renormalization);
  const Recommendation& advice = report.recommendation;
  console.line("\n{}: {}.",
               advice.range
                   ? fmt::format("The criteria point to {} to {} topics", advice.range->front(), advice.range->back())
                   : "No evidence for a range in these criteria",
               advice.reason);
  if (!advice.agreeing.empty()) console.line("Also best there: {}.", join(advice.agreeing));
  std::vector<std::string> others;
  for (const std::string& name : advice.disagreeing) {
    others.push_back(
        fmt::format("{} at {}", name, *std::ranges::find(report.criteria, name, &Criterion::name)->shape.best));
  }
  if (!others.empty())
    console.line("{}: {}.", advice.range ? "Best elsewhere" : "Criteria that have a peak", join(others));
  console.line("");
}

/// The options of training that were typed, each after a space.
std::string typed_settings(const Console& console) {
  std::string text;
  for (const Flag& flag : flags_of({.operation = "count"})) {
    if (flag.group != "training" || !console.has(flag.key)) continue;
    for (const std::string& value : console.typed.at(flag.key)) {
      if (flag.value.empty()) text += fmt::format(" {} {}", flag.shortest(), shell_word(value));
      if (flag.value == value) text += " " + flag.shortest();
    }
  }
  return text;
}

}  // namespace

void print_count(Console& console, const CountReport& report) {
  if (!report.criteria.empty()) print_criteria(console, report);
  console.line("Tried {} to {} topics. {}.", report.topics.front(), report.topics.back(), report.advice.summary);
  const std::string settings = typed_settings(console);
  for (const SuggestedCount& count : report.advice.suggestions) {
    console.line("\n{} ({}), such as: {}", count_of(count.topics, "topic"), count.detail,
                 printable(join(count.names, " · ")));
    for (const std::string& verdict : count.verdicts) console.line("  {}.", verdict);
    console.line("  topicsmith train {} --topics {}{}", workspace_word(console), count.topics, settings);
  }
}

}  // namespace topicsmith::cli
