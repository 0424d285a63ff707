#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

inline constexpr std::string_view kPlainExtensions = "txt text";

/// One row for each line. A blank line is an empty document, unless only blank ones follow.
std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading);

Page read_plain_file(const Source& file, std::string_view start, Reading& reading);
Page read_markdown_file(const Source& file, std::string_view start, Reading& reading);

/// By --format, or as a kind of document that has a signature, such as HTML.
bool is_surely_one_document(const FileStart& start);
/// A plain text file is not, since it may hold any format.
bool is_named_as_document(const FileStart& start);

}  // namespace topicsmith
