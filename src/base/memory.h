#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/base/system/memory.h"

namespace topicsmith {

/// Such as 8G, 1.5GB or 500MiB. Throws a UsageError about `name`.
std::uint64_t parse_size(std::string_view text, std::string_view name);
std::string format_size(double bytes);

/// Throws, with the estimate and `advice`, if `what` needs more than the budget, which by default is most of the
/// machine's memory. Returns what is left.
double require_memory(double needed, std::optional<std::uint64_t> budget, std::string_view what,
                      std::string_view advice);

}  // namespace topicsmith
