#pragma once

#include <string>
#include <string_view>

namespace topicsmith {

/// What LaTeX prints for a field of BibTeX: accents and named letters become characters, and braces and other commands
/// go. A bare % or & stays, since databases do not escape them. Runs of spaces become one.
std::string latex_to_text(std::string_view latex);

}  // namespace topicsmith
