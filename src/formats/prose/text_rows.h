#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

inline constexpr std::string_view kTextExtensions = "txt text md markdown html htm xhtml";

/// One row for each file, with its path as `id` and its subfolder as `folder`. Files that are not text count as
/// skipped.
std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading);

/// One row for each line. A blank line is an empty document, unless only blank ones follow.
std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading);

/// MALLET's lines: NAME LABEL TEXT.
std::unique_ptr<Stream<Row>> read_mallet_lines(const Source& source, Reading& reading);

bool looks_like_html(std::string_view start);

}  // namespace topicsmith
