#pragma once

#include "topicsmith/formats/file_start.h"

namespace topicsmith {

/// Throws for a text file that has a structure which no reader knows, and whose lines would make no sense as documents.
/// The message names the structure and the way out.
void refuse_if_structured(const FileStart& start);

}  // namespace topicsmith
