#include "topicsmith/base/system/signals.h"

#include <sys/time.h>

#include <csignal>

namespace topicsmith {
namespace {

std::atomic<bool> signalled;
std::atomic<int> received_signal;

void on_cancelling_signal(int signal) {
  received_signal = signal;
  if (signalled.exchange(true)) return;
  // A thread that waits on a pipe or a disk never sees the flag. Workspaces are safe against a kill.
  const itimerval deadline{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 800'000}};
  setitimer(ITIMER_REAL, &deadline, nullptr);
}

/// Unlike std::signal, it lets the signal interrupt a call that waits.
void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& cancel_on_signals() {
  set_handler(SIGINT, on_cancelling_signal);
  set_handler(SIGTERM, on_cancelling_signal);
  set_handler(SIGALRM, [](int /*signal*/) { die_by_signal(); });
  return signalled;
}

void die_by_signal() {
  (void)std::signal(received_signal, SIG_DFL);
  (void)std::raise(received_signal);
}

void ignore_file_size_signal() { set_handler(SIGXFSZ, SIG_IGN); }

void keeping_pipe_signal(FunctionRef<void()> call) {
  struct sigaction before = {};
  sigaction(SIGPIPE, nullptr, &before);
  call();
  sigaction(SIGPIPE, &before, nullptr);
}

}  // namespace topicsmith
