#include "topicsmith/base/system/bus_error.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <span>
#include <string_view>

// All of this runs in a signal handler, so it neither allocates nor locks.
namespace topicsmith {
namespace {

/// The file that is mapped at an address, as a view of `buffer`; empty if there is none.
std::string_view file_mapped_at(std::uintptr_t address, std::span<char> buffer) {
  const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  std::size_t size = 0;
  for (char next = 0; read(maps, &next, 1) == 1;) {
    if (next != '\n') {
      if (size < buffer.size()) buffer[size++] = next;
      continue;
    }
    const std::string_view line(buffer.data(), size);  // BEGIN-END PERMISSIONS OFFSET DEVICE INODE PATH
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    std::from_chars(std::from_chars(line.begin(), line.end(), begin, 16).ptr + 1, line.end(), end, 16);
    if (begin <= address && address < end) return line.substr(std::min(line.find('/'), size));
    size = 0;
  }
  return {};
}

void end_with_file_name(int signal, siginfo_t* info, void* /*context*/) {
  static std::atomic<bool> reporting;
  while (reporting.exchange(true)) pause();  // another thread is about to end the program
  std::array<char, 4352> buffer{};
  const std::string_view file =
      info->si_code == BUS_ADRERR ? file_mapped_at(reinterpret_cast<std::uintptr_t>(info->si_addr), buffer) : "";
  if (file.empty()) {
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
    return;
  }
  constexpr std::string_view kCause = " is damaged: it was cut while in use, or its disk has failed\n";
  for (const std::string_view text : {std::string_view("topicsmith: "), file, kCause}) {
    if (write(STDERR_FILENO, text.data(), text.size()) < 0) break;
  }
  _exit(1);
}

}  // namespace

void report_bus_errors() {
  struct sigaction action = {};
  action.sa_sigaction = end_with_file_name;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
}

}  // namespace topicsmith
