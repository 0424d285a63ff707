#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace topicsmith {

inline bool is_always_file(std::string_view /*value*/) { return true; }

/// What the declaration of an option says beside its name, its variable and its help. The variable's type is the
/// option's type, and its value is the default.
struct OptionRules {
  /// The command's spelling, where that is not the name with dashes. One without dashes is a positional argument. For
  /// an option that is on by default, it is the flag that turns it off, and the help says what that does.
  std::string_view flag;
  std::string_view label;    // stands for the value in the command's help
  std::string_view usual;    // what applies by default, where the variable has no value that says so
  std::string_view choices;  // between spaces; an enum has its own
  std::int64_t least = 0;    // of a whole number
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  bool required = false;
  bool in_command = true;                                // false for what only a program would write
  bool (*names_file)(std::string_view value) = nullptr;  // the server refuses such values
};

}  // namespace topicsmith
