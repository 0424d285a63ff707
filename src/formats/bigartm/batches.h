#pragma once

#include <memory>
#include <vector>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/file_start.h"

namespace topicsmith {

/// Reads BigARTM's batches, in the layouts with and without transactions, in the order of their documents' numbers.
std::unique_ptr<Stream<Record>> read_batches(std::vector<Source> files, Reading& reading);

inline bool is_named_batch(const Source& file) { return file.extension() == "batch"; }
/// A batch has no signature of its own.
inline bool is_batch(const FileStart& start) {
  return is_named_batch(start.file) || start.options.format == InputFormat::kBatches;
}

}  // namespace topicsmith
