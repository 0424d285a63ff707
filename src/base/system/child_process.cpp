#include "topicsmith/base/system/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

namespace topicsmith {
namespace {

struct OwnedDescriptor {
  OwnedDescriptor() = default;
  OwnedDescriptor(const OwnedDescriptor&) = delete;
  OwnedDescriptor& operator=(const OwnedDescriptor&) = delete;
  ~OwnedDescriptor() { reset(); }

  void reset() {
    if (number >= 0) close(std::exchange(number, -1));
  }

  int number = -1;
};

struct ChildPipe {
  explicit ChildPipe(const std::string& program) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("run", program);
    ours.number = ends[0];
    theirs.number = ends[1];
  }

  void read_into(std::string& text) {
    std::array<char, 1 << 16> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t count = read(ours.number, buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) ours.reset();
  }

  OwnedDescriptor ours;
  OwnedDescriptor theirs;
};

/// It leads a process group of its own, so a terminal's Ctrl-C reaches only the parent, and cannot pass for a crash.
class Child {
 public:
  /// `streams` become its standard input, output and error.
  Child(const std::vector<std::string>& command, std::array<int, 3> streams) {
    std::vector<char*> arguments;
    for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);  // Python ignores it
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) id_ = 0;
    errno = error;
    if (error != 0 && error != ENOENT && error != EACCES) throw_system_error("run", command[0]);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  [[nodiscard]] bool is_running() const { return id_ != 0; }

  /// Should the parent be killed, the child ends at its next write or at its limit of processor time.
  void limit(const ChildLimits& limits) const {
    const auto set = [&](auto resource, rlim_t value) {
      const rlimit both{value, value};
      prlimit(id_, resource, &both, nullptr);  // it fails only if the limit is lower already
    };
    set(RLIMIT_AS, limits.memory_bytes);
    set(RLIMIT_CPU, static_cast<rlim_t>(limits.seconds) + 2);
    set(RLIMIT_CORE, 0);
  }

  void reap_if_ended(ChildResult& result) {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) == 0) return;
    id_ = 0;
    result.end = WIFEXITED(status) ? ChildResult::End::kExited : ChildResult::End::kCrashed;
    result.status = WEXITSTATUS(status);
  }

 private:
  pid_t id_ = 0;
};

void hold_in_memory(std::string_view bytes, OwnedDescriptor& file, const std::string& program) {
  file.number = memfd_create("input", MFD_CLOEXEC);
  if (file.number < 0) throw_system_error("run", program);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(file.number, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (count < 0) throw_system_error("run", program);
    done += static_cast<std::size_t>(count);
  }
}

}  // namespace

ChildResult run_child(const std::vector<std::string>& command, std::string_view input, const ChildLimits& limits,
                      const Context& context) {
  using Clock = std::chrono::steady_clock;
  using enum ChildResult::End;
  constexpr std::size_t kErrorBytes = 4096;
  OwnedDescriptor in;
  hold_in_memory(input, in, command[0]);
  ChildPipe out(command[0]);
  ChildPipe errors(command[0]);
  Child child(command, {in.number, out.theirs.number, errors.theirs.number});
  if (!child.is_running()) return {kNotFound};
  child.limit(limits);
  out.theirs.reset();
  errors.theirs.reset();

  ChildResult result;
  double seconds = 0;
  for (auto last = Clock::now(); child.is_running();) {
    context.check();
    if (out.ours.number < 0 && errors.ours.number < 0) {
      child.reap_if_ended(result);
      if (child.is_running()) std::this_thread::sleep_for(std::chrono::microseconds(50));
    } else {
      std::array<pollfd, 2> ready{{{out.ours.number, POLLIN, 0}, {errors.ours.number, POLLIN, 0}}};
      poll(ready.data(), ready.size(), /*milliseconds=*/50);
      if (ready[0].revents != 0) out.read_into(result.output);
      if (ready[1].revents != 0) errors.read_into(result.errors);
    }
    if (result.errors.size() > kErrorBytes) result.errors.erase(0, result.errors.size() - kErrorBytes);
    if (result.output.size() > limits.output_bytes) return {kTooMuchOutput};
    // A long step means that this process was suspended, which is not the child's time.
    const auto now = Clock::now();
    seconds += std::min(0.2, std::chrono::duration<double>(now - std::exchange(last, now)).count());
    if (seconds > limits.seconds) return {kOutOfTime};
  }
  // POSIX lets posix_spawn tell of a missing program in this way too, as it does under QEMU.
  if (result.status == 127 && result.output.empty() && result.errors.empty()) return {kNotFound};
  return result;
}

}  // namespace topicsmith
