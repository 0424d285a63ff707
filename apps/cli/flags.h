#pragma once

#include "command.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::cli {

/// One thing that can be typed after a command.
struct Flag {
  std::string spelling;  // such as "-o,--output"; without dashes, a positional argument
  std::string key;       // in Console::typed: the operation's option, or one of the command's own
  std::string label;     // of its value
  std::string help;
  std::string value;  // that it stands for, if it takes none
  std::string group;
  bool is_repeated = false;

  [[nodiscard]] bool is_positional() const { return !spelling.starts_with('-'); }
  [[nodiscard]] std::string shortest() const { return spelling.substr(0, spelling.find(',')); }
};

/// Those of its operation, its own, and the one that chooses it.
std::vector<Flag> flags_of(const Form& form);

inline bool is_step(const Form& form) { return !form.chosen_by.empty() && !form.chosen_by.starts_with('-'); }

/// Spells an option as the form does, or else as the first form that has it. With no form, any will do.
Speller command_speller(const Form* form);

}  // namespace topicsmith::cli
