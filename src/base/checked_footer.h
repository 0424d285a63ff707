#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace topicsmith {

/// What CheckedFile::checksum() would give, at a fraction of the cost of a mapping, and unchecked. Nothing if the file
/// cannot be read, or is no checked file.
std::optional<std::uint64_t> checksum_in_footer(const std::filesystem::path& path);

}  // namespace topicsmith
