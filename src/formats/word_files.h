#pragma once

#include <string>
#include <utility>
#include <vector>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Words between whitespace, commas or semicolons. # starts a comment, as | does in Snowball's lists.
std::vector<std::string> read_stop_words(const Source& source, Reading& reading);

/// Lines of a form and its lemma, with a tab, comma, semicolon or spaces between. A header may name other columns, and
/// a row under it that has no lemma is passed over.
std::vector<std::pair<std::string, std::string>> read_lemmas(const Source& source, Reading& reading);

}  // namespace topicsmith
