#include "topicsmith/base/system/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "topicsmith/base/error.h"

namespace topicsmith {

std::uint64_t process_id() { return static_cast<std::uint64_t>(getpid()); }

bool process_exists(std::uint64_t id) { return kill(static_cast<pid_t>(id), 0) == 0 || errno != ESRCH; }

void close_on_exec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::uint64_t secret_bits() {
  std::uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) throw_system_error("make", "a random token");
  return bits;
}

}  // namespace topicsmith
