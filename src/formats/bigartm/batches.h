#pragma once

#include <memory>
#include <vector>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Reads BigARTM's batches, in the layouts with and without transactions, in the order of their documents' numbers.
std::unique_ptr<Stream<Record>> read_batches(std::vector<Source> files, Reading& reading);

}  // namespace topicsmith
