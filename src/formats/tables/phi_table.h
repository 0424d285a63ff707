#pragma once

#include "topicsmith/formats/file_start.h"
#include "topicsmith/model/outside_model.h"

namespace topicsmith {

/// Reads any tool's Φ from a table: tokens in rows, with or without their modality; or topics in rows, with tokens as
/// the header; or rows of a topic, a token and a weight, as MALLET and tidytext write.
OutsideLevel read_phi_table(const Source& source, Reading& reading);

bool is_phi_table(const FileStart& start, const TableStart& table);

}  // namespace topicsmith
