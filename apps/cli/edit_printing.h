#pragma once

#include "printing.h"
#include "topicsmith/workspace/editing.h"

namespace topicsmith::cli {

/// What became of a level's topics.
void print_edit(Console& console, const EditReport& report);

}  // namespace topicsmith::cli
