#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

inline constexpr std::string_view kTextExtensions = "txt text md markdown html htm xhtml";
inline constexpr std::string_view kHtmlExtensions = "html htm xhtml";
inline constexpr std::string_view kMarkdownExtensions = "md markdown";

/// One row for each file, with its path as `id` and its subfolder as `folder`. Files that are not text count as
/// skipped.
std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading);

/// One row for each line. A blank line is an empty document, unless only blank ones follow.
std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading);

/// MALLET's lines: NAME LABEL TEXT.
std::unique_ptr<Stream<Row>> read_mallet_lines(const Source& source, Reading& reading);

/// A whole file as one text, such as a query. HTML and Markdown lose their markup.
std::string read_text_file(const std::string& path, const std::optional<std::string>& encoding, const Context& context);

bool looks_like_html(std::string_view start);

}  // namespace topicsmith
