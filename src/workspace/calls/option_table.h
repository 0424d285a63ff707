#pragma once

#include <concepts>
#include <deque>
#include <functional>
#include <ranges>

#include "topicsmith/base/choices.h"
#include "topicsmith/workspace/calls/argument.h"

namespace topicsmith {

/// One option, as every front sees it.
struct Option : OptionRules {
  std::string name;
  std::string help;
  std::string_view group;      // of options that several operations share
  std::string_view type;       // flag, integer, integers, number or text
  bool is_list = false;        // of those; the command's option may then be repeated
  bool takes_table = false;    // as well, in JSON and TOML
  bool has_no_value = false;   // until it is given
  std::string default_value;   // as it would be typed
  bool is_read_first = false;  // so that the others override what it sets
  std::function<void(const Argument&)> set;

  /// The command's spelling; of a flag, that which turns it on or off.
  [[nodiscard]] std::string spelling(bool on = true) const;
};

/// With two dashes before it, and dashes for its underscores.
std::string dashed(std::string_view name);

std::string number_as_typed(double value);

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

/// What Option says of a type of variable. A struct is on, off or a table of its members, and a list of structs is
/// texts or tables.
template <class T>
void describe_variable(const T& value, Option& option) {
  if constexpr (Optional<T>) {
    describe_variable(typename T::value_type{}, option);
    option.has_no_value = true;
    option.default_value.clear();
  } else if constexpr (std::same_as<T, bool>) {
    option.type = "flag";
    option.default_value = value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T>) {
    option.type = std::integral<T> ? "integer" : "number";
    option.default_value = number_as_typed(static_cast<double>(value));
  } else if constexpr (HasChoices<T>) {
    option.choices = choices_of(value).names;
    option.default_value = name_of(value);
  } else if constexpr (std::convertible_to<T, std::string>) {
    option.default_value = value;
  } else if constexpr (std::same_as<T, std::vector<int>>) {
    option.type = "integers";
  } else if constexpr (!std::ranges::range<T>) {
    option.type = "flag";
    option.takes_table = true;
  } else {
    option.is_list = true;
    if constexpr (requires { choices_of(value[0]); }) {
      option.choices = choices_of(typename T::value_type{}).names;
    } else {
      option.takes_table = !std::same_as<T, std::vector<std::string>>;
    }
  }
}

/// The options of one operation, each tied to the variable that it sets.
class OptionTable {
 public:
  template <class T>
  void operator()(std::string_view name, T& variable, std::string_view help, const OptionRules& rules = {}) {
    describe_variable(variable, add(name, help, rules, [&variable](const Argument& given) { read(given, variable); }));
  }

  /// An option that `set` reads by itself. It is text, unless the result is changed.
  Option& add(std::string_view name, std::string_view help, const OptionRules& rules,
              std::function<void(const Argument&)> set);

  /// The options that `declare` adds belong to this group.
  void group(std::string_view name, const std::function<void()>& declare);

  Option& operator[](std::string_view name);
  /// The last one of that name.
  void remove(std::string_view name);
  [[nodiscard]] const std::deque<Option>& all() const { return options_; }

  /// Sets the variables from an object, in the order of their declaration. Null stands for absent. Throws a UsageError
  /// for any other key, and for a missing one that is required.
  void set(const Json& given, Origin origin) const;

  /// The options that were set, in that order, each with its value as JSON.
  [[nodiscard]] const Pairs& given() const { return given_; }
  /// Adds those of an object, whose variables were set in another way.
  void note_given(const Json& given) const;

 private:
  template <class T>
  static void read(const Argument& given, T& variable) {
    if constexpr (requires { read_argument(given, variable); }) {
      read_argument(given, variable);
    } else if constexpr (HasChoices<T>) {
      variable = parse_choice<T>(given.text());
    } else if constexpr (Optional<T>) {
      read(given, variable.emplace());
    } else if constexpr (std::convertible_to<T, std::string>) {
      variable = given.text();
    } else {
      for (const Argument& item : given.items()) read(item, variable.emplace_back());
    }
  }

  std::deque<Option> options_;
  std::string_view group_;
  mutable Pairs given_;  // it changes with the variables, which are not the table's own either
};

}  // namespace topicsmith
