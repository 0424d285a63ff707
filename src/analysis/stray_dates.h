#pragma once

#include <utility>
#include <vector>

namespace topicsmith {

/// The first and the last of some day numbers, without the strays: up to a fiftieth on either side that lie further
/// from the rest than a year and three times its span, and any number on a day that programs write for "no date", such
/// as 1970-01-01, if that is apart from the rest. There must be some days.
std::pair<int, int> span_without_strays(std::vector<int> days);

}  // namespace topicsmith
