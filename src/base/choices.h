#pragma once

#include <string_view>

namespace topicsmith {

std::size_t choice_number(std::string_view name, std::string_view names, std::string_view what);
std::string_view choice_name(std::size_t number, std::string_view names);

/// What users call the values of an enum.
template <class Enum>
struct Choices {
  std::string_view what;
  std::string_view names;  // in the enum's order, between spaces

  /// In any letter case. Throws a UsageError that lists the names.
  [[nodiscard]] Enum parse(std::string_view name) const { return static_cast<Enum>(choice_number(name, names, what)); }
  [[nodiscard]] std::string_view name_of(Enum value) const {
    return choice_name(static_cast<std::size_t>(value), names);
  }
};

}  // namespace topicsmith
