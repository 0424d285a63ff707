#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

// What the readers of mail, references and chats share.
namespace topicsmith {

using OpenRows = std::function<std::unique_ptr<Stream<Row>>(const Source&)>;

/// The rows of one file after another. Their ids are not the user's doing, and exports often overlap, so a repeated id
/// gets a number added. One of several files that cannot be opened is skipped.
std::unique_ptr<Stream<Row>> read_files_in_turn(std::vector<Source> files, Reading& reading, OpenRows open);

/// For the field that holds the prose unless the options name another: it is then "text", and otherwise has its own
/// name.
Cell prose_cell(std::string own_name, std::string text, const InputOptions& options);

/// Adds a cell unless it would be empty.
void add_cell(Row& row, std::string name, std::string text);
void add_cell(Row& row, std::string name, std::vector<std::string> items);

}  // namespace topicsmith
