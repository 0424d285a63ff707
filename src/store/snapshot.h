#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/store/catalogue.h"

namespace topicsmith {

inline constexpr std::string_view kTextFile = "records";

/// What a catalogue said at one moment. Parts never change, so it stays valid while others write, except that a part
/// which is pruned can no longer be opened.
struct Snapshot {
  std::filesystem::path root;
  std::vector<Part> parts;
  Revision revision;  // id 0 if no command has finished

  /// Throws unless `root` is a workspace with documents.
  static Snapshot read(const std::filesystem::path& root);
  static Snapshot read(const std::filesystem::path& root, const Catalogue& catalogue);

  [[nodiscard]] const Part& part(PartId id) const;
  /// Null if the revision has no part in that role.
  [[nodiscard]] const Part* find(const std::string& role) const;
  [[nodiscard]] const Part& require(const std::string& role) const;

  /// The part's folder, once each of its files is known to be the one that was committed.
  [[nodiscard]] std::filesystem::path checked_folder(const Part& part) const;
  /// Throws unless all its files are there.
  void check_presence(const Part& part) const;
  /// Reads every byte.
  void verify_file(const Part& part, const StoredFile& file, const Context& context) const;
  /// Asks the catalogue again, since a prune may have run after this snapshot was read.
  [[nodiscard]] bool is_pruned_by_now(const Part& part) const;
  /// Of a part that Change::add_text_part made.
  [[nodiscard]] std::string text_of(const Part& part) const;
};

}  // namespace topicsmith
