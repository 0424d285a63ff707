#include "topicsmith/base/system/desktop.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"

namespace topicsmith {

bool is_at_desktop() {
  const auto is_set = [](const char* name) { return environment_variable(name).has_value(); };
  return isatty(STDOUT_FILENO) == 1 && (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) &&
         std::ranges::none_of(std::array{"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"}, is_set);
}

void open_in_browser(const std::string& address) {
  std::string program = "xdg-open";
  std::string argument = address;
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  // In a session of its own, so that Ctrl-C leaves the browser open.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  (void)posix_spawnp(nullptr, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

bool is_own_connection(int client_port, int server_port) {
  const auto address = [](int port) { return fmt::format("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), port); };
  std::ifstream sockets("/proc/net/tcp");
  for (std::string line; std::getline(sockets, line);) {
    // Number, local address, remote address, state, queues, timer, retries, user. A closed socket shows as root's.
    const std::vector<std::string_view> columns = split(line);
    if (columns.size() > 7 && columns[1] == address(client_port) && columns[2] == address(server_port))
      return columns[3] == "01" && parse_count(columns[7]) == geteuid();
  }
  return false;
}

}  // namespace topicsmith
