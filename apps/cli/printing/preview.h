#pragma once

#include "console.h"
#include "topicsmith/workspace/preview.h"

namespace topicsmith::cli {

void print_preview(Console& console, const Preview& preview);

}  // namespace topicsmith::cli
