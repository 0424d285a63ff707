#include <array>

#include "topicsmith/api/operation.h"
#include "topicsmith/workspace/compare.h"
#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/export.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/score.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/tune.h"

namespace topicsmith {
namespace {

std::string run_build(Call& call) {
  const ImportSettings settings = import_settings_of(call.arguments, call.attachments);
  const TrainSettings training = training_of(call.arguments, call.attachments);
  return display_json(build(call.root(), settings, training, call.context));
}

std::string run_import(Call& call) {
  const ImportSettings settings = import_settings_of(call.arguments, call.attachments);
  return display_json(import_documents(call.root(), settings, call.context));
}

std::string run_train(Call& call) {
  const TrainSettings training = training_of(call.arguments, call.attachments);
  return display_json(train(call.root(), training, call.context));
}

std::string run_topics(Call& call) {
  const TopicDetail detail{call.arguments.count("words", 10), call.arguments.count("documents", 3, 0, 20),
                           call.arguments.integer("level")};
  return display_json(list_topics(*call.workspace(), detail));
}

Breakdown breakdown_of(Arguments& given) {
  Breakdown breakdown{.field = given.text("by"),
                      .level = given.integer("level"),
                      .topics = given.texts("topics"),
                      .most_groups = given.integer("top", 1, 5000)};
  given.parse("period", breakdown.period, parse_period);
  breakdown.conditions = conditions_of(given);
  return breakdown;
}

std::string run_shares(Call& call) {
  const Breakdown breakdown = breakdown_of(call.arguments);
  return display_json(topic_shares(*call.workspace(), breakdown, call.context));
}

std::string run_trends(Call& call) {
  const Breakdown breakdown = breakdown_of(call.arguments);
  return display_json(topic_trends(*call.workspace(), breakdown, call.context));
}

std::string run_drift(Call& call) {
  const Breakdown breakdown = breakdown_of(call.arguments);
  const std::size_t words = call.arguments.count("words", 10);
  return display_json(topic_drift(*call.workspace(), breakdown, words, call.context));
}

std::string run_score(Call& call) {
  Arguments& given = call.arguments;
  ScoreSettings settings{
      given.text("of"),        given.integer("level"), given.texts("measures"), {},
      given.path("reference"), given.path("held_out"), given.text("label"),     given.integer("runs")};
  MeasureSettings& details = settings.details;
  details.top_words = given.count("top", details.top_words, 2, 1000);
  given.parse("counting", details.counting, parse_counting);
  details.window = given.integer("window", 2, 1000);
  details.topic_priors = given.flag("topic_priors");
  details.segment_gap = given.count("segment_gap", details.segment_gap, 2, 1000);
  details.segments_by_topic = given.flag("segment_ptw");
  given.parse("segment_specificity", details.specificity, parse_specificity);
  details.completion = !given.flag("whole_documents");
  const std::optional<PageFile> plot = page_file_of(given, "plot");
  const ScoreReport report = score(call.root(), settings, call.context);
  if (plot) write_plots(report, *plot);
  return display_json(report);
}

std::string run_count(Call& call) {
  Arguments& given = call.arguments;
  CountSettings settings{parse_grid(given.text("grid").value_or("5:100:5")), training_of(given, call.attachments)};
  if (!settings.model.topics.empty()) throw UsageError("the settings have topics, which count varies. Remove them");
  settings.restarts = given.integer("restarts").value_or(settings.restarts);
  settings.completion = !given.flag("whole_documents");
  given.parse("renormalize", settings.renormalize, parse_merge_rule);
  settings.subsamples = given.integer("stability").value_or(0);
  const std::optional<PageFile> plot = page_file_of(given, "plot");
  const CountReport report = count(call.root(), settings, call.context);
  if (plot) write_plots(report, *plot);
  return display_json(report);
}

std::string run_tune(Call& call) {
  const std::string name = call.arguments.path("recipe").value_or("baseline");
  Recipe recipe = read_recipe(name);
  recipe.override(call.arguments.integers("topics", 1, kMaxTopics), call.arguments.integer("seed"));
  return display_json(tune(call.root(), recipe, std::filesystem::path(name).filename(), call.context));
}

std::string run_use(Call& call) {
  const std::string name = call.arguments.required("model");
  return display_json(use_model(call.root(), name, call.context));
}

std::string run_compare(Call& call) {
  const std::optional<std::string> first = model_name_of(call, "first");
  const std::optional<std::string> second = model_name_of(call, "second");
  const std::optional<int> level = call.arguments.integer("level");
  return display_json(compare(call.root(), first, second, level, call.context));
}

std::string run_export(Call& call) {
  ExportSettings settings{.folder = call.arguments.required_path("folder"),
                          .level = call.arguments.integer("level"),
                          .replace = call.arguments.flag("force")};
  call.arguments.parse("format", settings.format, parse_export_format);
  return display_json(export_files(call.root(), settings, call.context));
}

}  // namespace

std::span<const Operation> model_operations() {
  static constexpr auto kOperations = std::to_array<Operation>({
      {"build", run_build},
      {"import", run_import},
      {"train", run_train},
      {"topics", run_topics},
      {"score", run_score},
      {"count", run_count},
      {"tune", run_tune},
      {"use", run_use},
      {"compare", run_compare},
      {"export", run_export},
      {"shares", run_shares},
      {"trends", run_trends},
      {"drift", run_drift},
      {"experiments", [](Call& call) { return display_json(list_experiments(call.root())); }},
      {"info", [](Call& call) { return display_json(describe(Snapshot::read(call.root()))); }},
      {"verify", [](Call& call) { return display_json(verify(call.root(), call.context)); }},
  });
  return kOperations;
}

}  // namespace topicsmith
