#pragma once

#include <filesystem>
#include <vector>

#include "topicsmith/corpus/row_map.h"

namespace topicsmith {

/// The documents that an edit refitted at one level of the topic index. Its rows stand for theirs in the first `pieces`
/// and in earlier patches. Later pieces were made after the edit.
struct IndexPatch {
  std::filesystem::path folder;
  std::size_t level = 0;
  std::size_t pieces = 0;
};

/// Where an index lies. Each piece is a whole index of a run of the documents.
struct IndexPieces {
  std::vector<std::filesystem::path> folders;  // by piece
  RowMap rows;
  std::vector<IndexPatch> patches;  // oldest first
};

}  // namespace topicsmith
