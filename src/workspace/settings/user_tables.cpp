#include "topicsmith/workspace/settings/user_tables.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>

#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/workspace/calls/spelling.h"

namespace topicsmith {
namespace {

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

}  // namespace

void read_toml(const Source& file, FunctionRef<void(const Json&)> use) {
  Reading reading;
  try {
    use(to_json_tree(toml::parse(read_text(file, reading))));
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}, line {}: {}", file.name, error.source().begin.line, error.description()));
  } catch (const UsageError& error) {
    throw UsageError(file.name + ": " + spell_options(error.what(), speller_of(Front::kToml)));
  }
}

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

void wrap_in_list(Json& table, const char* key) {
  if (table.contains(key) && !table[key].is_array()) table[key] = Json::array({table[key]});
}

}  // namespace topicsmith
