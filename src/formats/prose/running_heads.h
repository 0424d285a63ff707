#pragma once

#include <span>
#include <string>
#include <vector>

namespace topicsmith {

/// The lines of a page that are not blank, in the order in which they were drawn.
using PageLines = std::vector<std::string>;

/// Removes heads, feet and page numbers: the lines at the start or end of a page that nearby pages have too, either
/// the same or with a number that goes up with the page.
void remove_running_heads(std::span<PageLines> pages);

}  // namespace topicsmith
