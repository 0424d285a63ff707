#include "program.h"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <new>

#include "bus_error.h"
#include "command.h"

namespace {

std::atomic<bool> cancelled;
std::atomic<int> received_signal;

/// Dying by the signal, and not with an exit code, is what stops a shell's loop too.
void die_by_signal(int /*signal*/ = 0) {
  (void)std::signal(received_signal, SIG_DFL);
  (void)std::raise(received_signal);
}

void cancel(int signal) {
  received_signal = signal;
  if (cancelled.exchange(true)) return;
  // A thread that waits on a pipe or a disk never sees the flag. Workspaces are safe against a kill.
  const itimerval deadline{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 800'000}};
  setitimer(ITIMER_REAL, &deadline, nullptr);
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

int topicsmith::cli::run_program(int argc, char** argv) {
  handle(SIGINT, cancel);
  handle(SIGTERM, cancel);
  handle(SIGALRM, die_by_signal);
  handle(SIGXFSZ, SIG_IGN);  // the write then fails with a message
  report_bus_errors();

  topicsmith::cli::Console console(cancelled);
  const auto fail = [&](const std::string& message, int status) {
    console.note("topicsmith: " + message);
    return status;
  };
  try {
    topicsmith::cli::dispatch(argc, argv, console);
    console.finish();
    return 0;
  } catch (const topicsmith::Cancelled&) {
    console.note("Cancelled. The documents and the current model are as they were.");
    die_by_signal();
    return 1;
  } catch (const topicsmith::UsageError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory. Use fewer topics, or fewer words with --max-words", 1);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail("cannot use " + error.path1().native() + ": " + error.code().message(), 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
