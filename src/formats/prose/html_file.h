#pragma once

#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

bool looks_like_html(std::string_view start);

/// A page's markup as UTF-8. Its encoding is the first there is of: a byte-order mark, the option, UTF-8 if the bytes
/// are that, and the one that it declares.
std::string decode_html(const Source& file, Reading& reading);

Page read_html_file(const Source& file, std::string_view start, Reading& reading);

}  // namespace topicsmith
