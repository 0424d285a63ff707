#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// What a file's format is told by. It has up to kPieceBytes of the file, unpacked.
struct FileStart {
  using Words = std::vector<std::string_view>;

  const Source& file;
  const InputOptions& options;
  std::string_view bytes;
  std::string_view text;     // whole lines, as far as they can be decoded
  std::string_view trimmed;  // the same without the spaces around it, which in a table may be empty cells
  std::vector<Words> lines;  // the first that are not blank; only the tests of lines and of shape have them
};

struct TableStart;  // of tables/csv_rows.h

}  // namespace topicsmith
