#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "topicsmith/base/option_rules.h"
#include "topicsmith/store/json.h"

namespace topicsmith {

/// Where values come from.
struct Origin {
  bool may_name_files = true;
  bool is_typed = false;  // on a command line, where numbers are text too
};

/// The value that a user gave for one option. What it cannot be read as throws a UsageError that names the option.
struct Argument {
  const Json& value;
  const std::string& name;
  const OptionRules& rules;
  Origin origin;

  /// As a message names it.
  [[nodiscard]] std::string option() const { return "‹" + name + "›"; }
  [[noreturn]] void refuse(const std::string& wanted) const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer(std::int64_t most) const;
  [[nodiscard]] double number() const;
  /// A number stands for its text.
  [[nodiscard]] std::string text() const;
  /// True and false do too, as for the value of a field.
  [[nodiscard]] std::string written() const;
  /// A list of one may be written as its item.
  [[nodiscard]] std::vector<Argument> items() const;
  [[nodiscard]] bool is_table() const;
  [[nodiscard]] std::vector<std::pair<std::string, Argument>> entries() const;
};

// How each type of variable is set. A list grows, so that options add to those of a settings file.

inline void read_argument(const Argument& given, bool& target) { target = given.flag(); }
inline void read_argument(const Argument& given, double& target) { target = given.number(); }
inline void read_argument(const Argument& given, std::string& target) { target = given.text(); }

template <std::integral Integer>
void read_argument(const Argument& given, Integer& target) {
  constexpr bool kIsWide = sizeof(Integer) == sizeof(std::int64_t);
  target = static_cast<Integer>(given.integer(kIsWide ? OptionRules().most : std::numeric_limits<Integer>::max()));
}

/// These are one value, such as the topics of each level, so they replace what was there. They may be typed as 10,50.
void read_argument(const Argument& given, std::vector<int>& target);

/// NAME=VALUE texts, or a table of values or lists of them.
using Pairs = std::vector<std::pair<std::string, std::string>>;
void read_argument(const Argument& given, Pairs& target);
void read_argument(const Argument& given, std::map<std::string, double>& target);

}  // namespace topicsmith
