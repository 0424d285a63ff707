#pragma once

#include <optional>

#include "topicsmith/formats/input_parts.h"

namespace topicsmith {

/// The format that a file's name gives it, where that is one with many documents in a file.
std::optional<InputFormat> format_by_name(const Source& source);

/// A file's format, from the options, its name and its start. Nothing if it is empty.
/// One of several text files is a document unless it is plainly something else. Throws for a structure that no
/// format reads, such as XML.
std::optional<InputFormat> recognize(const Source& source, Reading& reading, bool among_texts = false);

/// The format that had to be named for the workspace's documents, if a file or a folder's files are like those.
std::optional<InputFormat> usual_format(std::span<const Source> files, Reading& reading);
/// Sets what that needs in `Reading::found`, by an input's first documents.
void find_usual_format(const InputPart& first, Reading& reading);

}  // namespace topicsmith
