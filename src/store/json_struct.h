#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

using Json = nlohmann::ordered_json;

}  // namespace topicsmith

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(topicsmith::Json& json, const std::optional<T>& value) {
    if (value) json = *value;
  }
  static void from_json(const topicsmith::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

namespace topicsmith {

/// Names the field in the error, since these may come from a user's file.
template <class T>
void read_field(const Json& json, const char* name, T& value) {
  const auto found = json.find(name);
  if (found == json.end()) return;
  try {
    found->get_to(value);
  } catch (const Json::exception&) {
    throw UsageError(std::string(name) + " cannot be " + quote(found->dump()));
  }
}

}  // namespace topicsmith

#define TOPICSMITH_WRITE_FIELD(field) json[#field] = value.field;
#define TOPICSMITH_READ_FIELD(field) read_field(json, #field, value.field);

/// Writes a struct as an object with these fields.
#define TOPICSMITH_TO_JSON(Type, ...)                                              \
  inline void to_json(Json& json, const Type& value) {                             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOPICSMITH_WRITE_FIELD, __VA_ARGS__)) \
  }

/// Also reads it. A field that is absent keeps its default, so fields can be added without a migration.
#define TOPICSMITH_JSON(Type, ...)                                                \
  TOPICSMITH_TO_JSON(Type, __VA_ARGS__)                                           \
  inline void from_json(const Json& json, Type& value) {                          \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOPICSMITH_READ_FIELD, __VA_ARGS__)) \
  }
