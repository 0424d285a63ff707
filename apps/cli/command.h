#pragma once

#include <any>
#include <functional>
#include <string_view>
#include <vector>

#include "console.h"

namespace topicsmith::cli {

using Printer = std::function<void(Console&, const std::any&)>;

/// Called after any JSON is printed.
template <class Value>
Printer always(void (*print)(Console&, const Value&)) {
  return [print](Console& console, const std::any& value) { print(console, std::any_cast<const Value&>(value)); };
}

/// Called unless JSON was asked for.
template <class Value>
Printer as_text(void (*print)(Console&, const Value&)) {
  return [print = always(print)](Console& console, const std::any& value) {
    if (!console.json) print(console, value);
  };
}

/// An option that only the command has, such as --csv. Console::typed has it under its flag.
struct OwnOption {
  std::string_view flag;
  std::string_view help;
  std::string_view label;  // of its value, if it takes one
};

/// One way to call a command. Its options, help and example are those that the operation declares.
struct Form {
  std::string_view operation;
  Printer print;
  /// What chooses this form over the command's first: an option such as --list, or a step such as pool.
  std::string_view chosen_by;
  std::string_view chosen_value;  // the operation's option that `chosen_by` gives a value for
  bool is_bare = false;           // chosen when nothing but the workspace is typed
  std::vector<OwnOption> own;
  void (*adjust)(Console&) = nullptr;   // changes what was typed, before the operation reads it
  void (*instead)(Console&) = nullptr;  // runs in the operation's place
};

struct Command {
  std::string_view name;
  std::vector<Form> forms;
  std::string_view workspace = "WS";  // its flag
  std::string_view summary;           // in place of the first operation's, and so is the next
  std::string_view example;
  bool needs_workspace = true;
};

/// In the order of the help.
const std::vector<Command>& all_commands();

}  // namespace topicsmith::cli
