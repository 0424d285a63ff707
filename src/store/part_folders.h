#pragma once

#include <filesystem>
#include <vector>

#include "topicsmith/store/snapshot.h"

namespace topicsmith {

std::filesystem::path part_folder(const std::filesystem::path& root, const Part& part);

/// A prune that has no room to commit gives a part's folder this name and empties it. A new name takes no room, and
/// tells whoever comes after a kill that the files are gone on purpose.
std::filesystem::path emptied_folder(const std::filesystem::path& root, const Part& part);

/// The part whose folder that is, if it is of this workspace and that kind, and not pruned. Otherwise null.
const Part* part_in(const Snapshot& snapshot, const std::filesystem::path& folder, const PartKind& kind);

struct PartFolder {
  PartId id = 0;
  std::string name;

  [[nodiscard]] bool is_emptied() const;
};

/// Up to `most` of the folders that are named as parts, whether the catalogue lists them or not, by id.
std::vector<PartFolder> part_folders(const std::filesystem::path& root, std::size_t most = SIZE_MAX);

}  // namespace topicsmith
