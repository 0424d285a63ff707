#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(topicsmith::Json& json, const std::optional<T>& value) {
    if (value) json = *value;
  }
  static void from_json(const topicsmith::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

#define TOPICSMITH_VISIT(member) visit(#member, value.member);
#define TOPICSMITH_VISIT_EACH(...) NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOPICSMITH_VISIT, __VA_ARGS__))

/// The members of a struct that its JSON has. One that is absent from what is read keeps its default, so members can be
/// added without a migration.
#define TOPICSMITH_MEMBERS(Type, ...)                            \
  constexpr const char* type_name(const Type*) { return #Type; } \
  void for_each_member(MaybeConst<Type> auto& value, auto&& visit) { TOPICSMITH_VISIT_EACH(__VA_ARGS__) }

namespace topicsmith {

template <class T, class Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

struct AnyVisitor {
  void operator()(const char* /*name*/, const auto& /*member*/) const {}
};

template <class T>
concept HasMembers = requires(const T& value) { for_each_member(value, AnyVisitor()); };

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string dump_json(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Names the member in the error, since it may come from a user's file.
template <class T>
void read_member(const Json& json, const char* name, T& value) {
  const auto found = json.find(name);
  if (found == json.end()) return;
  try {
    found->get_to(value);
  } catch (const Json::exception&) {
    throw UsageError(std::string(name) + " cannot be " + quote(dump_json(*found)));
  }
}

void to_json(Json& json, const HasMembers auto& value) {
  for_each_member(value, [&](const char* name, const auto& member) { json[name] = member; });
}

void from_json(const Json& json, HasMembers auto& value) {
  for_each_member(value, [&](const char* name, auto& member) { read_member(json, name, member); });
}

void to_json(Json& json, HasChoices auto value) { json = name_of(value); }

template <HasChoices Enum>
void from_json(const Json& json, Enum& value) {
  value = parse_choice<Enum>(json.get<std::string>());
}

}  // namespace topicsmith
