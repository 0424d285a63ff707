#pragma once

#include <memory>
#include <vector>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// A row for each message. A file is one message, or an mbox of many. A message that cannot be read counts as skipped.
std::unique_ptr<Stream<Row>> read_mail(std::vector<Source> files, Reading& reading);

/// By its bytes, since mail need not be in any one encoding.
bool is_mail(const FileStart& start);

}  // namespace topicsmith
