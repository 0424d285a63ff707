#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// The content of gzip, zstd, xz or bzip2 data, which may be several streams in a row. Null if `start`, its first
/// bytes, is none of them. `packed` must outlive it.
std::unique_ptr<ByteStream> unpack(ByteStream& packed, std::string_view start, const std::string& name);

}  // namespace topicsmith
