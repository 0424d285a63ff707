#include "topicsmith/workspace/tune.h"

#include <memory>

#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::cli {
namespace {

struct TuneArguments {
  std::string workspace;
  std::optional<std::string> recipe;
  std::optional<std::string> use;
  std::vector<int> topics;
  std::optional<int> seed;
  bool list = false;
  bool show = false;
};

void print_experiment(Console& console, const ExperimentReport& report) {
  const Trial* previous = nullptr;
  for (const Trial& trial : report.trials) {
    if (previous == nullptr || previous->stage != trial.stage || previous->parent != trial.parent) {
      console.line("{}{}", printable(trial.stage), trial.parent ? fmt::format(", from trial-{}", *trial.parent) : "");
    }
    previous = &trial;
    std::vector<std::string> pieces;
    for (const auto& [name, value] : trial.values) pieces.push_back(fmt::format("{} = {:<6g}", printable(name), value));
    for (const auto& [name, value] : trial.scores) pieces.push_back(printable(name) + " " + number_text(value));
    if (trial.failure) pieces.push_back(printable(*trial.failure));
    console.line("  {} {:10} {}", trial.selected ? "*" : " ",
                 trial.failure ? "failed" : fmt::format("trial-{}", trial.id), join(pieces, "  "));
  }
  console.line("{}: trial-{} became model {}.", printable(report.recipe), report.best, report.version);
}

void print_experiments(Console& console, const ExperimentList& list) {
  for (const ExperimentReport& report : list.experiments) print_experiment(console, report);
  if (list.experiments.empty()) console.line("No experiment has finished yet.");
}

void run_recipe(const TuneArguments& arguments, Console& console) {
  const std::string name = arguments.recipe.value_or("baseline");
  Recipe recipe = read_recipe(name);
  if (arguments.show) {
    if (shipped_recipe(name).empty()) throw UsageError("--show prints a shipped recipe");
    console.write(shipped_recipe(name));
    return;
  }
  recipe.override(arguments.topics, arguments.seed);
  const ExperimentReport report =
      tune(arguments.workspace, recipe, std::filesystem::path(name).filename(), console.context());
  if (report.reused > 0)
    console.note("Note: " + count_of(report.reused, "trial") + " from an earlier run needed no training");
  print_report(console, report, print_experiment);
}

}  // namespace

void define_tune(Command command) {
  const auto arguments = std::make_shared<TuneArguments>();
  command.workspace(arguments->workspace);
  command.option("--recipe", "NAME|FILE", store(arguments->recipe),
                 "baseline (default), exploratory-search, multimodal-search, intra-text, or a TOML file");
  add_topics_option(command, arguments->topics,
                    "Subject topics (default: the recipe's, or those of the last model that you trained, or 20)");
  command.number("--seed", arguments->seed, "The random seed (default: the recipe's, or 1)");
  command.flag("--show", arguments->show, "Print the shipped recipe, to start your own from");
  command.flag("--list", arguments->list, "Show the workspace's experiments");
  command.option("--use", "MODEL", store(arguments->use),
                 "Make a trial, such as trial-12, or an earlier version current");
  command.example("topicsmith tune news --recipe intra-text --topics 30");
  command.run([arguments](Console& console) {
    const bool has_recipe = arguments->recipe || !arguments->topics.empty() || arguments->seed || arguments->show;
    if ((has_recipe ? 1 : 0) + (arguments->list ? 1 : 0) + (arguments->use ? 1 : 0) > 1)
      throw UsageError("--list and --use go with no other option");
    if (arguments->use) {
      print_info(console, use_model(arguments->workspace, *arguments->use, console.context()));
    } else if (arguments->list) {
      print_report(console, list_experiments(arguments->workspace), print_experiments);
    } else {
      run_recipe(*arguments, console);
    }
  });
}

}  // namespace topicsmith::cli
