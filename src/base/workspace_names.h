#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace topicsmith {

// What a workspace keeps in its folder; see docs/workspace-format.md. The names are below the store, since readers and
// writers of outside files must keep clear of them.

inline constexpr std::string_view kCatalogueFile = "catalogue.sqlite";
inline constexpr std::string_view kCatalogueJournalFile = "catalogue.sqlite-journal";
inline constexpr std::string_view kPartsFolder = "parts";
inline constexpr std::string_view kCheckpointFolder = "checkpoint";
inline constexpr std::string_view kEncodingFolder = "encoding";
inline constexpr std::string_view kWorkbenchFolder = ".workbench";
inline constexpr std::string_view kWriterLockFile = ".writer.lock";

/// Whether it is one of those, or another that SQLite would take for the catalogue's. Any other name is the user's.
inline bool is_workspace_name(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {kCatalogueFile, kCatalogueJournalFile, "catalogue.sqlite-wal", "catalogue.sqlite-shm", kPartsFolder,
       kCheckpointFolder, kEncodingFolder, kWorkbenchFolder, kWriterLockFile});
  return std::ranges::count(kNames, name) > 0;
}

}  // namespace topicsmith
