#pragma once

#include "topicsmith/workspace/calls/result_json.h"

namespace topicsmith {

/// The TypeScript type of a value's JSON. Each struct goes into `named`, and stands by its name.
template <class T>
std::string typescript_type(TypeNames& named) {
  if constexpr (std::same_as<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return "number";
  } else if constexpr (std::same_as<T, std::string>) {
    return "string";
  } else if constexpr (std::same_as<T, FigureCell>) {
    return "string | number | null";
  } else if constexpr (HasChoices<T>) {
    std::vector<std::string> names;
    for (const std::string_view name : split(choices_of(T{}).names)) names.push_back(display_string(name));
    return join(names, " | ");
  } else if constexpr (Optional<T>) {
    return typescript_type<typename T::value_type>(named) + " | null";
  } else if constexpr (HasMembers<T>) {
    std::string members;
    const T any{};
    for_each_member(any, [&]<class Member>(const char* name, const Member& /*member*/) {
      members += std::string("  ") + name + ": " + typescript_type<Member>(named) + ";\n";
    });
    return named.emplace(type_name(&any), "{\n" + members + "}").first->first;
  } else if constexpr (requires { typename T::mapped_type; }) {
    return "Record<string, " + typescript_type<typename T::mapped_type>(named) + ">";
  } else if constexpr (requires { typename T::value_type; }) {
    return "Array<" + typescript_type<typename T::value_type>(named) + ">";
  } else {
    return "Record<string, unknown>";
  }
}

}  // namespace topicsmith
