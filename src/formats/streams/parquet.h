#pragma once

#include <functional>
#include <memory>
#include <string>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Gives the rows of the file at a path as JSON Lines.
using ParquetReader = std::function<std::unique_ptr<ByteStream>(const std::string& path)>;

/// The library has none, since Debian has no Arrow. The Python package sets one as it loads.
ParquetReader& parquet_reader();

/// A Parquet file on disk as JSON Lines, if there is a reader. Any other file stays as it is.
Source through_parquet_reader(Source file);

}  // namespace topicsmith
