#pragma once

#include "topicsmith/base/function_ref.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/store/settings_json.h"
#include "topicsmith/workspace/calls/option_table.h"

// Tables that users write in TOML or JSON. Nothing in them is ever ignored.
namespace topicsmith {

/// Gives `use` the file's table, and puts the file's name before any error.
void read_toml(const Source& file, FunctionRef<void(const Json&)> use);

/// Whatever the user gave must come back when the value is written out again. That catches unknown keys and numbers
/// that were rounded or wrapped.
void require_all_used(const Json& given, const Json& used, const std::string& name);

template <class T>
T read_strictly(const Json& given, const std::string& name) {
  T value = given.get<T>();
  require_all_used(given, value, name);
  return value;
}

/// Lets a list of one be written as its item.
void wrap_in_list(Json& table, const char* key);

/// On top of what the settings have.
void read_settings(const Json& table, TrainSettings& settings);

/// The key by which `info` marks a regulariser that the kind of model added.
inline constexpr const char* kFromRecipe = "from_recipe";

RegularizerSpec regularizer_from(Json table, const std::string& name);

}  // namespace topicsmith
