#include "topicsmith/workspace/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>
#include <map>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/memory.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/store/settings_json.h"

namespace topicsmith {
namespace {

/// Whatever the user gave must come back when the settings are written out again. That catches unknown keys and
/// numbers that were rounded or wrapped.
void require_all_used(const Json& given, const Json& used, const std::string& name) {
  if (given.is_object() && used.is_object()) {
    for (const auto& [key, value] : given.items()) {
      if (!used.contains(key)) {
        std::vector<std::string> keys;
        for (const auto& item : used.items()) keys.push_back(item.key());
        throw UsageError(fmt::format("unknown key {} in {}; the keys are {}", quote(key), name, join(keys)));
      }
      require_all_used(value, used[key], key);
    }
  } else if (given.is_array() && used.is_array()) {
    for (std::size_t i = 0; i < given.size(); ++i) require_all_used(given[i], used[i], name);
  } else if (given.is_structured() != used.is_structured() || given.is_boolean() != used.is_boolean() ||
             (used.is_number_integer() && given.get<double>() != used.get<double>())) {
    throw UsageError(fmt::format("{} cannot be {}", name, quote(given.dump())));
  }
}

template <class T>
T read_strictly(const Json& given, const std::string& name) {
  T value = given.get<T>();
  require_all_used(given, value, name);
  return value;
}

void wrap_in_list(Json& table, const char* key) {
  if (table.contains(key) && !table[key].is_array()) table[key] = Json::array({table[key]});
}

/// Lets a list of one be written as its item, and an edge as [from, to] or [from, to, weight].
void expand_regularizer(Json& spec) {
  if (!spec.is_object()) throw UsageError("each of the regularizers must be a table, as under [[regularizers]]");
  if (spec.contains("tau") && spec.contains("sparsity")) {
    throw UsageError("a regulariser takes tau or sparsity, not both");
  }
  for (const char* key : {"topics", "modalities", "documents", "factors", "alpha_iter", "multipliers"}) {
    wrap_in_list(spec, key);
  }
  if (spec.contains("multipliers") && !spec["multipliers"].empty() && !spec["multipliers"][0].is_array()) {
    spec["multipliers"] = Json::array({spec["multipliers"]});
  }
  for (const char* key : {"pairs", "edges"}) {
    if (!spec.contains(key)) continue;
    for (Json& edge : spec[key]) {
      if (!edge.is_array() || edge.size() < 2 || edge.size() > 3) continue;
      edge = Json{{"from", edge[0]}, {"to", edge[1]}, {"weight", edge.size() == 3 ? edge[2] : Json(1)}};
    }
  }
}

Json option_value(std::string_view key, std::string_view text) {
  if (key == "documents" || key == "topics" || key == "modalities") return split(text, ",;");
  if (text == "true" || text == "false") return text == "true";
  Json values = Json::array();
  for (const std::string_view item : split(text, ",;")) {
    const auto number = parse_number(item);
    values.push_back(number ? Json(*number) : Json(item));
  }
  return values.size() == 1 ? values[0] : values;
}

Json to_json_tree(const toml::node& node) {
  if (const auto* table = node.as_table()) {
    // toml++ sorts keys, but the order of modalities matters.
    std::map<toml::source_position, std::pair<std::string, Json>> entries;
    for (const auto& [key, value] : *table) entries[key.source().begin] = {std::string(key.str()), to_json_tree(value)};
    Json object = Json::object();
    for (auto& [position, entry] : entries) object[entry.first] = std::move(entry.second);
    return object;
  }
  if (const auto* items = node.as_array()) {
    Json array = Json::array();
    for (const toml::node& item : *items) array.push_back(to_json_tree(item));
    return array;
  }
  if (node.is_boolean()) return node.value_or(false);
  if (node.is_integer()) return node.value_or(std::int64_t{0});
  if (node.is_string()) return node.value_or(std::string());
  if (node.is_floating_point() && std::isfinite(node.value_or(0.0))) return node.value_or(0.0);
  throw UsageError(
      fmt::format("line {}: dates, times, inf and nan must be in quotation marks", node.source().begin.line));
}

/// A number or the like stands for its text.
std::string as_written(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

/// Takes the key out of the table.
Json take(Json& table, const char* key, Json otherwise) {
  if (!table.is_object()) throw UsageError(quote(table.dump()) + " is not a table");
  if (table.contains(key)) otherwise = table[key];
  table.erase(key);
  return otherwise;
}

TrainSettings settings_from(Json config) {
  wrap_in_list(config, "topics");
  if (config.contains("online") && config["online"].is_boolean()) {
    config["online"] = config["online"] == true ? Json::object() : Json();
  }
  if (config.contains("modalities")) {
    if (!config["modalities"].is_object()) throw UsageError("modalities must be a table of names and weights");
    std::vector<ModalityChoice> choices;
    for (const auto& [name, weight] : config["modalities"].items()) {
      choices.push_back({name});
      if (!weight.is_null()) choices.back().weight = Amount::parse(as_written(weight), "the weight of " + quote(name));
    }
    config["modalities"] = choices;
  }
  wrap_in_list(config, "regularizers");
  wrap_in_list(config, "seeded_topics");
  if (config.contains("regularizers")) {
    for (Json& spec : config["regularizers"]) {
      if (spec.is_string()) {
        spec = parse_regularizer(spec.get<std::string>());
      } else {
        expand_regularizer(spec);
      }
    }
  }
  const Json memory = take(config, "memory", nullptr);
  const Json interval = take(config, "checkpoint_every", nullptr);
  auto settings = read_strictly<TrainSettings>(config, "the settings, beside memory and checkpoint_every");
  if (!memory.is_null()) settings.memory = parse_size(as_written(memory), "memory");
  if (!interval.is_null()) settings.checkpoint_every = read_strictly<int>(interval, "checkpoint_every");
  return settings;
}

template <class T>
T read_toml(const Source& file, T (*convert)(Json)) {
  Reading reading;
  try {
    return convert(to_json_tree(toml::parse(read_text(file, reading))));
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}, line {}: {}", file.name, error.source().begin.line, error.description()));
  } catch (const UsageError& error) {
    throw UsageError(file.name + ": " + error.what());
  }
}

// A recipe's tables, as they are written.
struct WrittenKnob : Knob {
  std::optional<double> start;
  std::optional<double> step;
  std::optional<double> factor;
  std::optional<int> count;
};
struct WrittenStage : Stage {};
TOPICSMITH_JSON(WrittenKnob, name, setting, values, start, step, factor, count, each_modality, schedule, tau, watch,
                tolerance)
TOPICSMITH_JSON(WrittenStage, name, passes, select, threshold, renormalize)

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
  Recipe recipe{settings_from(take(file, "model", Json::object()))};
  wrap_in_list(file, "stages");
  for (Json table : take(file, "stages", Json::array())) {
    const std::string strategy = as_written(take(table, "strategy", "grid"));
    wrap_in_list(table, "vary");
    const Json knobs = take(table, "vary", Json::array());
    Stage& stage = recipe.stages.emplace_back(read_strictly<WrittenStage>(table, "a stage, beside strategy and vary"));
    stage.strategy = Choices<Strategy>{"strategy", "grid pair greedy perplexity"}.parse(strategy);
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

RegularizerSpec parse_regularizer(std::string_view text) {
  const std::vector<std::string_view> parts = split(text);
  const bool is_target = !parts.empty() && parts[0].ends_with('%');
  const auto number = parts.size() < 2 ? std::nullopt : parse_number(trim(parts[0], "%"));
  if (!number) throw UsageError("a regulariser is written as '0.1 SparsePhi #TOPICS @MODALITIES', not " + quote(text));
  Json spec{{"name", parts[1]}, {is_target ? "sparsity" : "tau", is_target ? *number / 100 : *number}};
  for (const std::string_view part : std::span(parts).subspan(2)) {
    const std::size_t equals = part.find('=');
    if (part.size() > 1 && (part.starts_with('#') || part.starts_with('@'))) {
      for (const std::string_view item : split(part.substr(1), ",;")) {
        spec[part.starts_with('#') ? "topics" : "modalities"].push_back(item);
      }
    } else if (part.starts_with('?')) {
      // The only dictionary is the corpus's own. The regularisers of word pairs always use it.
      if (!RegularizerSpec::named(parts[1], 1).needs_cooccurrences()) spec["by_frequency"] = true;
    } else if (ascii_lower(part) == "absolute") {
      spec["absolute"] = true;
    } else if (equals != std::string_view::npos) {
      spec[std::string(part.substr(0, equals))] = option_value(part.substr(0, equals), part.substr(equals + 1));
    } else {
      throw UsageError(quote(part) + " in regulariser " + quote(text) +
                       " is not #TOPICS, @MODALITIES, absolute or key=value");
    }
  }
  expand_regularizer(spec);
  return read_strictly<RegularizerSpec>(spec, "regulariser " + quote(text));
}

TrainSettings read_config(const std::string& path) { return read_toml(file_source(path, {}), settings_from); }

TrainSettings parse_settings(std::string_view json, const std::optional<std::string>& path) {
  Json settings = path ? read_toml<Json>(file_source(*path, {}), [](Json table) { return table; }) : Json::object();
  settings.update(Json::parse(json));
  return settings_from(std::move(settings));
}

Recipe read_recipe(const std::string& name) {
  const std::string_view shipped = shipped_recipe(name);
  if (shipped.empty() && !std::filesystem::exists(name)) {
    throw UsageError(fmt::format("there is no file {}, and the shipped recipes are {}", quote(name),
                                 fmt::join(split(kShippedRecipes), ", ")));
  }
  return read_toml(shipped.empty() ? file_source(name, {}) : memory_source(name, std::string(shipped)), recipe_from);
}

}  // namespace topicsmith
