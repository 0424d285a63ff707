#pragma once

#include <cstdint>

namespace topicsmith {

std::uint64_t process_id();
bool process_exists(std::uint64_t id);

/// Keeps a descriptor that a library opened from the programs that this one starts.
void close_on_exec(int descriptor);

bool standard_error_is_terminal();

/// From the system's source of entropy, so fit for secrets.
std::uint64_t secret_bits();

}  // namespace topicsmith
