#pragma once

#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/streams/line_reader.h"

// Scopus's "plain text". A record opens with a paragraph of its authors, its title and "(YEAR) Journal, …", and goes
// on with lines such as "ABSTRACT: …".
namespace topicsmith {

bool is_scopus_text(std::string_view start);

std::unique_ptr<Stream<Reference>> read_scopus_text(LineReader& text);

}  // namespace topicsmith
