#pragma once

namespace topicsmith::cli {

/// The whole command, which takes over the process's signals. Returns its exit status.
int run_program(int argc, char** argv);

}  // namespace topicsmith::cli
