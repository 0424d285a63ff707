#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

/// The languages of a sample of prose, the main one first: for each script with a tenth of the words or more, the
/// language whose stop words cover the most of them. It is empty if no list covers a twentieth, as with lemmas.
std::vector<std::string> guess_languages(std::string_view sample);

}  // namespace topicsmith
