#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/store/json.h"

// Calls of operations as lines for a shell.
namespace topicsmith {

/// One word for a shell, and safe for a terminal.
std::string shell_word(std::string_view text);

/// The lines that call an operation with options as a revision keeps them. What no flag can say is first written to
/// a file, whose name starts with `file_stem`.
std::vector<std::string> command_lines(std::string_view operation, const std::string& workspace, Json options,
                                       const std::string& file_stem);

}  // namespace topicsmith
