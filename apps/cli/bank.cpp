#include "command.h"
#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/banking.h"

namespace topicsmith::cli {
namespace {

struct BankArguments {
  std::string workspace;
  GrowBankSettings settings;
  std::optional<int> models;
  std::optional<int> level;
  std::optional<std::string> model;
  std::optional<std::string> source;
  bool list = false;
  bool score = false;
  bool start = false;
  bool keep = false;
  bool has_rules = false;
};

void print_bank(Console& console, const BankReport& report) {
  console.line("Topic  Recurred  {:>6}", printable(report.measure));
  for (const BankedTopic& topic : report.topics) {
    console.line("{:<5}  {:>8}  {:>6}  {}", topic.id, fmt::format("{}/{}", topic.recurred, topic.models),
                 number_text(topic.score), printable(topic.name));
    console.line("{:25}{}", "", printable(join(topic.words)));
  }
  console.line("{}; perplexity {}, or {} with a free background topic.", count_of(report.topics.size(), "topic"),
               number_text(report.perplexity), number_text(report.perplexity_with_background));
  if (report.growth.steps.empty()) return;
  console.line("{} {}.", report.growth.settled ? "It stopped growing after" : "It may still grow after these",
               count_of(report.growth.steps.size(), "model"));
}

void print_bank_scores(Console& console, const BankComparison& comparison) {
  for (const BankMatch& match : comparison.matches) {
    console.line("{:.2f}  {} {} → {} {}", match.distance, match.topic, printable(match.name), printable(match.nearest),
                 printable(match.nearest_name));
  }
  console.line("At bank: precision {:.3f}, recall {:.3f}, coherence {:.3f}", comparison.precision, comparison.recall,
               comparison.coherence);
}

void run_bank(BankArguments& arguments, Console& console) {
  GrowBankSettings& settings = arguments.settings;
  const int jobs = static_cast<int>(std::ranges::count(
      std::array{arguments.list, arguments.score, arguments.start, arguments.source.has_value()}, true));
  if (jobs > 1) throw UsageError("give only one of --list, --score, --use and --from");
  const bool has_rules = arguments.has_rules || arguments.models || settings.fresh || settings.bank.per_model ||
                         settings.bank.judged_by.measure != TopicMeasure().measure;
  if (jobs > 0 && has_rules)
    throw UsageError("--models, --measure, --good, --per-model and --fresh are for growing the bank");
  if (jobs > 0 && !arguments.start && exact_json(settings.model) != exact_json(TrainSettings()))
    throw UsageError("the options of train are for growing the bank, or for --use");
  if ((arguments.model || arguments.level) && !arguments.score) throw UsageError("--of and --level go with --score");
  if (arguments.keep && !arguments.start) throw UsageError("--keep goes with --use");
  settings.bank.train_exactly(arguments.models);
  if (arguments.score) {
    print_report(console, score_at_bank(arguments.workspace, arguments.model, arguments.level), print_bank_scores);
  } else if (arguments.start) {
    print_info(console, train_from_bank(arguments.workspace, settings.model, arguments.keep, console.context()));
  } else if (arguments.source) {
    print_report(console, take_bank(arguments.workspace, *arguments.source, console.context()), print_bank);
  } else {
    print_report(console,
                 arguments.list ? describe_bank(arguments.workspace)
                                : grow_bank(arguments.workspace, settings, console.context()),
                 print_bank);
  }
}

}  // namespace

void define_bank(Command command) {
  const auto arguments = std::make_shared<BankArguments>();
  GrowBankSettings& settings = arguments->settings;
  command.workspace(arguments->workspace);
  command.number("--models", arguments->models,
                 "Train exactly this many (default: until the bank stops growing, at most 50)");
  add_yardstick_options(
      command, settings.bank.judged_by,
      [arguments](Cut cut) {
        arguments->settings.bank.good = cut;
        arguments->has_rules = true;
      },
      "50%");
  command.flag("--per-model", settings.bank.per_model, "That percentile is of each model's own topics");
  command.flag("--fresh", settings.fresh, "Empty the bank first");
  command.flag("--list", arguments->list, "Show the bank, and train nothing");
  command.flag("--score", arguments->score, "Score the current model against the bank");
  command.option("--of", "MODEL", store(arguments->model), "or this version, trial or workspace");
  command.number("--level", arguments->level, "at this level (default: the finest)");
  command.flag("--use", arguments->start, "Train a model that starts from the bank's topics");
  command.flag("--keep", arguments->keep, "and keeps them exactly");
  command.option("--from", "WS", store(arguments->source), "Add the topics of another workspace's bank");
  add_train_options(command, settings.model);
  add_modality_option(command, settings.model.modalities);
  command.example("topicsmith bank news --topics 30\n  topicsmith bank news --use --topics 50");
  command.run([arguments](Console& console) { run_bank(*arguments, console); });
}

}  // namespace topicsmith::cli
