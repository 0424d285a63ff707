#pragma once

#include <string>

namespace topicsmith::cli {

/// What `topicsmith --describe` prints: each operation's options and result, and each command's flags, as JSON.
/// Python's methods, the page's types and the reference are generated from it.
std::string describe_fronts();

}  // namespace topicsmith::cli
