#pragma once

#include <optional>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// The format that a file's name gives it, where that is one with many documents in a file.
std::optional<InputFormat> format_by_name(const Source& source);

/// A file's format, from the options, its name and its start. Nothing if it is empty.
/// One of several text files is a document unless it is plainly something else. Throws for a structure that no
/// format reads, such as XML.
std::optional<InputFormat> recognize(const Source& source, Reading& reading, bool among_texts = false);

}  // namespace topicsmith
