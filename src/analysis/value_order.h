#pragma once

#include <span>
#include <string>
#include <vector>

namespace topicsmith {

/// The places of a field's values in their own order, as far as that can be told: weekdays, months and the steps of
/// common scales as they follow each other, bands such as "Under 25" and "$15K-24K" by their numbers, and the rest by
/// the alphabet.
std::vector<std::size_t> own_order(std::span<const std::string> labels);

}  // namespace topicsmith
