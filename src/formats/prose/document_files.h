#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// One row for each file, with its path as `id` and its subfolder as `folder`. The files are read on all threads, and
/// given in order. Among several, one that cannot be read is skipped, named and counted.
std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading);

/// A whole file as one text, such as a query.
std::string read_text_file(const std::string& path, const std::optional<std::string>& encoding, const Context& context);

}  // namespace topicsmith
