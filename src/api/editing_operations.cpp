#include <array>

#include "topicsmith/api/operation.h"
#include "topicsmith/measures/catalogue.h"
#include "topicsmith/workspace/banking.h"
#include "topicsmith/workspace/editing.h"
#include "topicsmith/workspace/history.h"
#include "topicsmith/workspace/marking.h"
#include "topicsmith/workspace/prune.h"

namespace topicsmith {
namespace {

TopicMeasure yardstick_of(Call& call) {
  TopicMeasure judged_by{.own = call.attachments.judge};
  call.arguments.parse("measure", judged_by.measure, [](const std::string& name) { return find_measure(name).name; });
  return judged_by;
}

std::optional<Cut> cut_of(Arguments& given, const std::string& key) {
  const std::optional<std::string> text = given.text(key);
  return text ? std::optional(Cut::parse(*text, key)) : std::nullopt;
}

std::string run_mark(Call& call) {
  MarkRequest request{.topics = call.arguments.texts("topics"),
                      .name = call.arguments.text("name"),
                      .note = call.arguments.text("note")};
  call.arguments.parse("verdict", request.verdict, parse_verdict);
  return display_json(mark(call.root(), request, call.context));
}

std::string run_improve(Call& call) {
  Arguments& given = call.arguments;
  ImproveSettings settings{.level = given.integer("level"),
                           .automatic = given.flag("auto"),
                           .seed = given.integer("seed"),
                           .own_term = call.attachments.regularizer};
  settings.itar = {.rounds = given.integer("rounds").value_or(1),
                   .added = given.count("add", 0),
                   .strength = given.number("strength").value_or(1),
                   .restart = given.number("restart"),
                   .random_start = given.flag("random_start"),
                   .judged_by = yardstick_of(call),
                   .guarded = given.flag("guarded", true)};
  given.parse("method", settings.itar.kind, parse_itar_kind);
  settings.good = cut_of(given, "good");
  settings.bad = cut_of(given, "bad");
  return display_json(improve(call.root(), settings, call.context));
}

std::string run_merge(Call& call) {
  const std::vector<std::string> topics = call.arguments.texts("topics");
  const std::optional<std::string> name = call.arguments.text("name");
  return display_json(merge(call.root(), topics, name, call.context));
}

std::string run_split(Call& call) {
  const std::string topic = call.arguments.required("topic");
  const std::size_t parts = call.arguments.count("into", 2);
  return display_json(split_apart(call.root(), topic, parts, call.context));
}

std::string run_ban(Call& call) {
  const std::string topic = call.arguments.required("topic");
  const std::vector<std::string> words = call.arguments.texts("words");
  return display_json(ban(call.root(), topic, words, call.context));
}

std::string run_undo(Call& call) {
  const std::optional<int> step = call.arguments.integer("to");
  return display_json(undo(call.root(), step, call.context));
}

std::string run_prune(Call& call) {
  const PruneSettings settings{call.arguments.count("keep", PruneSettings().keep, 1), call.arguments.flag("dry_run")};
  return display_json(prune(call.root(), settings, call.context));
}

std::string run_bank_growth(Call& call) {
  Arguments& given = call.arguments;
  GrowBankSettings settings{training_of(given, call.attachments),
                            {.per_model = given.flag("per_model"), .judged_by = yardstick_of(call)},
                            given.flag("fresh")};
  settings.bank.train_exactly(given.integer("models"));
  settings.bank.good = cut_of(given, "good").value_or(settings.bank.good);
  return display_json(grow_bank(call.root(), settings, call.context));
}

std::string run_bank_score(Call& call) {
  const std::optional<std::string> model = model_name_of(call, "of");
  const std::optional<int> level = call.arguments.integer("level");
  return display_json(score_at_bank(call.root(), model, level));
}

std::string run_bank_use(Call& call) {
  const TrainSettings training = training_of(call.arguments, call.attachments);
  const bool keep = call.arguments.flag("keep");
  return display_json(train_from_bank(call.root(), training, keep, call.context));
}

std::string run_bank_take(Call& call) {
  const std::string source = call.arguments.required_path("source");
  return display_json(take_bank(call.root(), source, call.context));
}

}  // namespace

std::span<const Operation> editing_operations() {
  static constexpr auto kOperations = std::to_array<Operation>({
      {"mark", run_mark},
      {"improve", run_improve},
      {"merge", run_merge},
      {"split", run_split},
      {"ban", run_ban},
      {"undo", run_undo},
      {"prune", run_prune},
      {"bank_grow", run_bank_growth},
      {"bank_score", run_bank_score},
      {"bank_use", run_bank_use},
      {"bank_take", run_bank_take},
      {"marks", [](Call& call) { return display_json(list_marks(call.root())); }},
      {"history", [](Call& call) { return display_json(history(call.root())); }},
      {"bank", [](Call& call) { return display_json(describe_bank(call.root())); }},
  });
  return kOperations;
}

}  // namespace topicsmith
