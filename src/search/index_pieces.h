#pragma once

#include <filesystem>
#include <vector>

#include "topicsmith/corpus/row_map.h"

namespace topicsmith {

/// Where an index lies. Each piece is a whole index of a run of the documents.
struct IndexPieces {
  std::vector<std::filesystem::path> folders;  // by piece
  RowMap rows;
};

}  // namespace topicsmith
