#pragma once

#include <memory>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// MALLET's lines: NAME LABEL TEXT.
std::unique_ptr<Stream<Row>> read_mallet_lines(const Source& source, Reading& reading);

/// Whether each line's first word is its own, and has a digit or a slash.
bool lines_start_with_ids(const FileStart& start);

/// Distinct names and then a few labels, or three cells between tabs with no header.
bool is_mallet(const FileStart& start);

}  // namespace topicsmith
