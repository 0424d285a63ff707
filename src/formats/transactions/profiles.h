#pragma once

#include "topicsmith/formats/options.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Reads tables of transactions in any order, and gives a document for each client, in the order of their ids. At the
/// end, a first import's preprocessing is in `reading.profiling`. See docs/profiles.md.
std::unique_ptr<Stream<Record>> read_profiles(std::span<const Source> files, Reading& reading);

}  // namespace topicsmith
