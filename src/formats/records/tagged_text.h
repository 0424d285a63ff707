#pragma once

#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/streams/line_reader.h"

// RIS, PubMed's, Web of Science's and EndNote's text, in which a field is a tag at the start of a line and its value.
namespace topicsmith {

bool is_tagged_text(std::string_view start);

/// `text` is unread, and starts as one of them.
std::unique_ptr<Stream<Reference>> read_tagged_text(LineReader& text, Reading& reading);

}  // namespace topicsmith
