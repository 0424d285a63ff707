#pragma once

#include <string_view>

namespace topicsmith {

/// What users call the values of an enum. An enum gets them by an overload of `choices_of` beside it.
struct Choices {
  std::string_view what;
  std::string_view names;  // in the enum's order, between spaces

  /// In any letter case. Throws a UsageError that lists the names.
  [[nodiscard]] std::size_t number_of(std::string_view name) const;
  [[nodiscard]] std::string_view name_of(std::size_t number) const;
};

template <class Enum>
concept HasChoices = requires(Enum value) { choices_of(value); };

template <HasChoices Enum>
Enum parse_choice(std::string_view name) {
  return static_cast<Enum>(choices_of(Enum{}).number_of(name));
}

std::string_view name_of(HasChoices auto value) { return choices_of(value).name_of(static_cast<std::size_t>(value)); }

}  // namespace topicsmith
