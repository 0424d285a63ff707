#include <algorithm>
#include <array>
#include <memory>

#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/score.h"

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

void print_count(Console& console, const CountReport& report, bool all) {
  console.line("{} to {} topics over {}. A taller bar is better.\n", report.topics.front(), report.topics.back(),
               count_of(report.vocabulary, "term"));
  console.line("{:18} {:16} {:9} {:10}", "Criterion", "Curve", "Band", "Best");
  for (const Criterion& criterion : report.criteria) {
    if (all || is_one_of(criterion.name, "holdout_perplexity aic bic mdl renyi_0.5 renyi_1 instability"))
      print_criterion(console, criterion);
  }
  if (report.renormalization) print_criterion(console, *report.renormalization);
  const Recommendation& advice = report.recommendation;
  console.line("\n{}: {}.",
               advice.range ? fmt::format("Try {} to {} topics", advice.range->front(), advice.range->back())
                            : "No evidence for a range",
               advice.reason);
  if (!advice.agreeing.empty()) console.line("Also best there: {}.", join(advice.agreeing));
  std::vector<std::string> others;
  for (const std::string& name : advice.disagreeing) {
    others.push_back(
        fmt::format("{} at {}", name, *std::ranges::find(report.criteria, name, &Criterion::name)->shape.best));
  }
  if (!others.empty())
    console.line("{}: {}.", advice.range ? "Best elsewhere" : "Criteria that have a peak", join(others));
  console.line("The best count depends on the criterion and the kind of model. Read the topics before you choose.");
}

}  // namespace

void define_count(Command command) {
  struct Arguments {
    std::string workspace;
    CountSettings settings{parse_grid("5:100:5")};
    std::optional<int> restarts;
    std::optional<int> subsamples;
    bool all = false;
    PageFile plot;
  };
  const auto arguments = std::make_shared<Arguments>();
  CountSettings& settings = arguments->settings;
  command.workspace(arguments->workspace);
  add_train_options(command, settings.model, [&] {
    command.option(
        "--topics", "FROM:TO:STEP", [&settings](const std::string& text) { settings.grid = parse_grid(text); },
        "The counts to try, or a list (default: 5:100:5)");
  });
  add_modality_option(command, settings.model.modalities);
  command.number("--restarts", arguments->restarts, "Models for each count (default: 3)");
  command.option(
      "--renormalize", "entropy|kl|random",
      [&](const std::string& text) { settings.renormalize = parse_merge_rule(text); },
      "Also merge the largest model's topics two at a time, chosen by this rule");
  command.number("--stability", arguments->subsamples,
                 "Also compare the models of this many halves of the documents, such as 10");
  command.flag(
      "--whole-documents", [&] { settings.completion = false; },
      "Held-out perplexity: find θ from the very words that are scored");
  command.flag("--all", arguments->all, "Show every criterion, as --json does");
  add_plot_options(command, arguments->plot);
  command.example("topicsmith count news --topics 5:100:5");
  command.run([arguments](Console& console) {
    if (!arguments->settings.model.topics.empty())
      throw UsageError("the settings file has topics, which count varies. Remove them");
    arguments->settings.restarts = arguments->restarts.value_or(arguments->settings.restarts);
    arguments->settings.subsamples = arguments->subsamples.value_or(0);
    const CountReport report = count(arguments->workspace, arguments->settings, console.context());
    if (!arguments->plot.path.empty()) write_plots(report, arguments->plot);
    print_report(console, report,
                 [&](Console& out, const CountReport& shown) { print_count(out, shown, arguments->all); });
  });
}

}  // namespace topicsmith::cli
