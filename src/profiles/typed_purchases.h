#pragma once

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {

/// Turns a typed query into purchases. Names of codes hold spaces, so it lists them between commas, each whole or in
/// part. What names no code stays as the record's text.
Record as_purchases(Record record, const Dictionary& dictionary, const Profiling& profiling);

}  // namespace topicsmith
