#include "topicsmith/base/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

std::uint64_t parse_size(std::string_view text, std::string_view name) {
  const std::string lower = ascii_lower(trim(text));
  const std::size_t unit = std::min(lower.find_first_of("kmgt"), lower.size());
  const auto number = parse_number(trim(std::string_view(lower).substr(0, unit)));
  const std::string rest = lower.substr(std::min(unit + 1, lower.size()));
  if (!number || *number <= 0 || *number > 1e6 || unit == lower.size() ||
      !(rest.empty() || rest == "b" || rest == "ib")) {
    throw UsageError(fmt::format("{} takes a size with its unit, such as 8G or 500M, not {}", name, quote(text)));
  }
  const auto power = static_cast<double>(std::string_view("kmgt").find(lower[unit]) + 1);
  return static_cast<std::uint64_t>(std::ceil(*number * std::pow(rest == "ib" ? 1024 : 1000, power)));
}

std::string format_size(double bytes) {
  return bytes < 995e6 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

double require_memory(double needed, std::optional<std::uint64_t> budget, std::string_view what,
                      std::string_view advice) {
  const double allowed = budget ? static_cast<double>(*budget) : 0.8 * static_cast<double>(machine_memory());
  if (needed <= allowed) return allowed - needed;
  throw Error(fmt::format("{} needs about {}, and {} is {}. {}", what, format_size(needed),
                          budget ? "‹memory›" : "80% of this machine's memory", format_size(allowed), advice));
}

}  // namespace topicsmith
