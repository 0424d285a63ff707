#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace topicsmith {

/// The bytes that this process can count on: the machine's, or its container's limit if that is lower.
std::uint64_t machine_memory();

/// The lowest memory limit of the control groups that `membership` lists and of their parents; 0 if there is none.
std::uint64_t control_group_limit(const std::filesystem::path& membership, const std::filesystem::path& mount);

/// Such as 8G, 1.5GB or 500MiB. Throws a UsageError about `name`.
std::uint64_t parse_size(std::string_view text, std::string_view name);
std::string format_size(double bytes);

/// Throws, with the estimate and `advice`, if `what` needs more than the budget, which by default is most of the
/// machine's memory. Returns what is left.
double require_memory(double needed, std::optional<std::uint64_t> budget, std::string_view what,
                      std::string_view advice);

/// Lets go of the pages of a mapped file, which are read again if they are needed.
void release_mapped(const void* mapping, std::size_t bytes);

}  // namespace topicsmith
