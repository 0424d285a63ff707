#pragma once

#include <string>

namespace topicsmith {

/// Whether a person has typed this command at the machine's own screen.
bool is_at_desktop();

/// Starts the desktop's browser, which outlives this process. Any user can see the address in the list of processes.
/// Nothing happens if there is none.
void open_in_browser(const std::string& address);

/// Whether the client's end of a connection between two ports of 127.0.0.1 belongs to this process's user.
bool is_own_connection(int client_port, int server_port);

}  // namespace topicsmith
