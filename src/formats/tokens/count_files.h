#pragma once

#include <memory>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Reads a UCI bag of words, a Matrix Market file or an LDA-C file. Entries may come in any order, and a document that
/// has none is empty.
std::unique_ptr<Stream<Record>> read_count_file(const Source& source, const std::optional<Source>& vocabulary,
                                                InputFormat format, Reading& reading);

}  // namespace topicsmith
