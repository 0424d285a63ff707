#pragma once

#include <atomic>

#include "topicsmith/base/function_ref.h"

// Handlers belong to the whole process, so only a program's main function sets them, and never the library.

namespace topicsmith {

/// Gives a flag that SIGINT and SIGTERM set. A program that has not ended soon after is ended by the signal.
const std::atomic<bool>& cancel_on_signals();

/// Ends the program by the signal that set the flag. That, and not an exit code, is what stops a shell's loop too.
void die_by_signal();

/// A write past the limit on a file's size then fails with a message, and does not end the program.
void ignore_file_size_signal();

/// Runs a call into a library that changes what SIGPIPE does, and puts that back.
void keeping_pipe_signal(FunctionRef<void()> call);

}  // namespace topicsmith
