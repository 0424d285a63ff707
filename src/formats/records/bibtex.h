#pragma once

#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {

bool is_bibtex(std::string_view start);

/// An entry whose braces or commas are wrong gives the fields that can be read, and a note. It does not affect the
/// next.
std::unique_ptr<Stream<Reference>> read_bibtex(LineReader& text, Reading& reading);

}  // namespace topicsmith
