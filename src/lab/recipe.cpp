#include "topicsmith/lab/recipe.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/lab/expression.h"
#include "topicsmith/lab/selection.h"
#include "topicsmith/measures/catalogue.h"

namespace topicsmith {
namespace {

void require_rule(bool condition, std::string_view rule) {
  if (!condition) throw UsageError(std::string(rule));
}

void validate_knob(const Knob& knob) {
  require_rule(knob.regularizer.has_value() == knob.setting.empty(), "each of vary needs a regularizer or a setting");
  require_rule(!knob.values.empty(), "each of vary needs values, or start and step or factor");
  require_rule(knob.regularizer || is_one_of(knob.setting, "topics level seed background doc_passes") ||
                   knob.setting.starts_with("modality:"),
               "the settings to vary are topics, level, seed, background, doc_passes and modality:NAME");
  const auto is_count = [](double value) { return value >= 0 && value < 1e9 && value == static_cast<int>(value); };
  require_rule(knob.regularizer || knob.setting.starts_with("modality:") || std::ranges::all_of(knob.values, is_count),
               "that setting takes whole numbers");
  require_rule(knob.regularizer || (knob.schedule.empty() && !knob.each_modality),
               "schedule and each_modality go with a regularizer");
  require_rule(!knob.schedule.empty() || !knob.tau, "tau goes with a schedule");
  require_rule(find_measure(knob.watch).group != MeasureGroup::kStability,
               "stability needs runs of its own, so it cannot be watched");
  if (knob.schedule.empty()) return;
  evaluate_expression(knob.schedule, [](std::string_view name, std::string_view aggregate) {
    require_rule(aggregate.empty() && is_one_of(name, "initial_tau prev_tau cur_iter user_value score"),
                 "a schedule knows initial_tau, prev_tau, cur_iter, user_value and score, not " + quote(name));
    return 1.0;
  });
}

/// With any name in the place of the modality that * stands for.
Selection selection_of(const Stage& stage) {
  std::string query = stage.select;
  for (std::size_t at = 0; (at = query.find("@*")) != std::string::npos;) query[at + 1] = 'm';
  return Selection(query);
}

void validate_stage(const Stage& stage, std::set<std::string>& parameters) {
  double points = 1;
  for (const Knob& knob : stage.knobs) {
    validate_knob(knob);
    parameters.insert(knob.name);
    points *= static_cast<double>(knob.values.size());
    require_rule(std::ranges::count(stage.knobs, knob.name, &Knob::name) == 1,
                 "two of vary have one name; give each a name");
    require_rule(knob.schedule.empty() || stage.passes, "a schedule needs passes");
    require_rule(stage.strategy != Strategy::kPair || knob.values.size() == stage.knobs[0].values.size(),
                 "pair needs lists of one length");
    require_rule(stage.strategy < Strategy::kGreedy || knob.regularizer || knob.setting.starts_with("modality:"),
                 "greedy and perplexity start from 0, so they vary only regularisers and modalities");
  }
  require_rule(stage.strategy != Strategy::kGrid || points <= 10'000, "the grid has over 10,000 points");
  require_rule(stage.strategy != Strategy::kPerplexity || stage.knobs.size() == 1,
               "the perplexity strategy varies one thing");
  require_rule(!stage.renormalize || stage.strategy == Strategy::kGreedy, "renormalize goes with the greedy strategy");
  require_rule(stage.passes.value_or(1) >= 1, "passes must be at least 1");
  require_rule(stage.select.find("@*") == std::string::npos || std::ranges::any_of(stage.knobs, &Knob::each_modality),
               "@* goes with each_modality = true");
  const Selection selection = selection_of(stage);
  require_rule(stage.strategy != Strategy::kGreedy || !selection.target().empty(),
               "greedy needs a query with -> min or -> max");
  for (const std::string& name : selection.names()) {
    if (name.starts_with("model.")) {
      require_rule(parameters.contains(name.substr(6)), "there is no " + name + "; the parameters are " +
                                                            join(std::vector(parameters.begin(), parameters.end())));
    } else {
      require_rule(find_measure(name).group != MeasureGroup::kStability,
                   "stability needs runs of its own, so a query cannot use it");
    }
  }
}

Stage for_modality(Stage stage, const std::string& modality) {
  stage.name += " " + modality;
  for (std::size_t at = 0; (at = stage.select.find("@*", at)) != std::string::npos; at += 1 + modality.size())
    stage.select.replace(at + 1, 1, modality);
  for (Knob& knob : stage.knobs) {
    if (!knob.each_modality) continue;
    knob.name += "@" + modality;
    knob.regularizer->modalities = {modality};
  }
  return stage;
}

}  // namespace

void Recipe::validate() const {
  model.validate();
  if (stages.empty()) throw UsageError("a recipe needs [[stages]]");
  std::set<std::string> parameters{"topics", "seed"};
  for (const Stage& stage : stages) {
    try {
      validate_stage(stage, parameters);
    } catch (const UsageError& error) {
      throw UsageError("stage " + quote(stage.name) + ": " + error.what());
    }
  }
}

bool Recipe::mentions(std::string_view measure) const {
  const auto is_it = [&](const std::string& name) {
    return !name.starts_with("model.") && find_measure(name).name == measure;
  };
  return std::ranges::any_of(stages, [&](const Stage& stage) {
    const Selection selection = selection_of(stage);
    return std::ranges::any_of(selection.names(), is_it) || std::ranges::any_of(stage.knobs, is_it, &Knob::watch);
  });
}

Recipe Recipe::for_modalities(std::span<const std::string> modalities) const {
  const auto repeats = [](const Stage& stage) { return std::ranges::any_of(stage.knobs, &Knob::each_modality); };
  Recipe full{model};
  // Stages in a row are repeated together.
  for (auto first = stages.begin(); first != stages.end();) {
    const auto end = std::find_if_not(first, stages.end(), repeats);
    for (const std::string& modality : modalities) {
      std::transform(first, end, std::back_inserter(full.stages),
                     [&](const Stage& stage) { return for_modality(stage, modality); });
    }
    if (end != stages.end()) full.stages.push_back(*end);
    first = end == stages.end() ? end : end + 1;
  }
  return full;
}

void Recipe::override(const std::vector<int>& topics, std::optional<std::uint64_t> seed) {
  const auto refuse_if_varied = [&](bool given, const std::string& setting) {
    if (given && !stages.empty() && std::ranges::count(stages[0].knobs, setting, &Knob::setting) > 0) {
      throw UsageError("‹" + setting + "› has no effect, since the recipe's first stage varies it");
    }
  };
  refuse_if_varied(topics.size() == 1, "topics");
  refuse_if_varied(seed.has_value(), "seed");
  if (!topics.empty()) model.topics = topics;
  model.seed = seed.value_or(model.seed);
}

}  // namespace topicsmith
