#pragma once

#include "topicsmith/formats/options.h"

namespace topicsmith {

/// Once all is read. The first import sets how documents are usually read, by its options and its guesses. A later one
/// only fills in what the earlier ones had no need to know, such as the order of day and month.
void remember_reading(const Reading& reading, bool is_first, UsualReading& usual);

}  // namespace topicsmith
