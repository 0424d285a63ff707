#pragma once

#include <memory>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Reads JSON objects: one a line, one after another over several lines, or as the items of one array. A string in
/// place of an object is a document's text.
std::unique_ptr<Stream<Row>> read_json_rows(const Source& source, Reading& reading);

/// A document's stored fields, which may be empty text.
Row parse_json_object(std::string_view json);

bool is_json(const FileStart& start);

}  // namespace topicsmith
