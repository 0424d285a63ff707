#pragma once

#include <memory>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Reads JSON objects: one a line, one after another over several lines, or as the items of an array, which may lie
/// under a key or in a script. A string in place of an object is a document's text.
std::unique_ptr<Stream<Row>> read_json_rows(const Source& source, Reading& reading);

/// The same at a known path; see records/json_records.h. If `owner_field` is given, it gets the "name" of the object
/// that holds the row's list.
std::unique_ptr<Stream<Row>> read_json_rows_at(const Source& source, Reading& reading, std::string path,
                                               std::string owner_field = "");

/// A document's stored fields, which may be empty text, and then those within them.
Row parse_json_object(std::string_view json);

/// The values that parse_json_object(json).find(name) has, without making the other cells.
std::vector<std::string> json_field_values(std::string_view json, std::string_view name);

/// What lies within the row's nested cells, under dotted names such as user.name. The objects of a list give lists.
std::vector<Cell> nested_cells(const Row& row);

/// Adds the one of those that has this name, if the row lacks it.
void add_nested_cell(Row& row, const std::string& name);

bool is_json(const FileStart& start);

}  // namespace topicsmith
