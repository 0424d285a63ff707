#pragma once

#include "console.h"

namespace topicsmith::cli {

/// Parses the arguments and runs the command that they name. Throws a UsageError for bad arguments.
void dispatch(int argc, char** argv, Console& console);

}  // namespace topicsmith::cli
