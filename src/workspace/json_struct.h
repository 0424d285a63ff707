#pragma once

#include <nlohmann/json.hpp>
#include <optional>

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

#define TOPICSMITH_WRITE_FIELD(field) json[#field] = value.field;
#define TOPICSMITH_READ_FIELD(field) \
  if (const auto found = json.find(#field); found != json.end()) found->get_to(value.field);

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
