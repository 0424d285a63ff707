#include <fmt/format.h>

#include <cmath>

#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/settings/user_tables.h"

namespace topicsmith {
namespace {

/// A number or the like stands for its text.
std::string as_written(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

/// Takes the key out of the table.
Json take(Json& table, const char* key, Json otherwise) {
  if (!table.is_object()) throw UsageError(quote(table.dump()) + " is not a table");
  if (table.contains(key)) otherwise = table[key];
  table.erase(key);
  return otherwise;
}

// A recipe's tables, as they are written.
struct WrittenKnob : Knob {
  std::optional<double> start;
  std::optional<double> step;
  std::optional<double> factor;
  std::optional<int> count;
};
struct WrittenStage : Stage {};
TOPICSMITH_MEMBERS(WrittenKnob, name, setting, values, start, step, factor, count, each_modality, schedule, tau, watch,
                   tolerance)
TOPICSMITH_MEMBERS(WrittenStage, name, passes, select, threshold, renormalize)

Knob knob_from(Json table) {
  const Json regularizer = take(table, "regularizer", nullptr);
  wrap_in_list(table, "values");
  auto written = read_strictly<WrittenKnob>(table, "vary, beside regularizer");
  Knob knob = static_cast<const Knob&>(written);
  if (!regularizer.is_null()) {
    const std::string text = as_written(regularizer);
    knob.regularizer = parse_regularizer("1 " + text);
    if (knob.name.empty()) knob.name = ascii_lower(split(text).at(0));
  }
  if (knob.name.empty()) knob.name = knob.setting.substr(knob.setting.find(':') + 1);
  if (!written.start && !written.step && !written.factor && !written.count) return knob;
  const int count = written.count.value_or(25);
  if (!knob.values.empty() || !written.start || written.step.has_value() == written.factor.has_value() || count < 1 ||
      count > 1000) {
    throw UsageError("give values, or else start with step or factor, and a count up to 1,000");
  }
  for (int i = 0; i < count; ++i) {
    const double value =
        written.step ? *written.start + i * *written.step : *written.start * std::pow(*written.factor, i);
    knob.values.push_back(parse_number(fmt::format("{:.12g}", value)).value_or(0));  // so that 0.1 + 0.2 is 0.3
  }
  return knob;
}

Recipe recipe_from(Json file) {
  Recipe recipe;
  read_settings(take(file, "model", Json::object()), recipe.model);
  wrap_in_list(file, "stages");
  for (Json table : take(file, "stages", Json::array())) {
    const std::string strategy = as_written(take(table, "strategy", "grid"));
    wrap_in_list(table, "vary");
    const Json knobs = take(table, "vary", Json::array());
    Stage& stage = recipe.stages.emplace_back(read_strictly<WrittenStage>(table, "a stage, beside strategy and vary"));
    stage.strategy = static_cast<Strategy>(Choices{"strategy", "grid pair greedy perplexity"}.number_of(strategy));
    for (const Json& knob : knobs) stage.knobs.push_back(knob_from(knob));
    if (stage.name.empty()) stage.name = fmt::format("stage {}", recipe.stages.size());
    if (!stage.passes) stage.passes = recipe.model.passes;
  }
  if (!file.empty())
    throw UsageError("unknown key " + quote(file.begin().key()) + "; a recipe has [model] and [[stages]]");
  recipe.validate();
  return recipe;
}

}  // namespace

Recipe read_recipe(const std::string& name) {
  const std::string_view shipped = shipped_recipe(name);
  if (shipped.empty() && !std::filesystem::exists(name)) {
    throw UsageError(fmt::format("there is no file {}, and the shipped recipes are {}", quote(name),
                                 fmt::join(split(kShippedRecipes), ", ")));
  }
  Recipe recipe;
  read_toml(shipped.empty() ? file_source(name, {}) : memory_source(name, std::string(shipped)),
            [&](const Json& file) { recipe = recipe_from(file); });
  return recipe;
}

}  // namespace topicsmith
