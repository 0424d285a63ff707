#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/store/catalogue.h"
#include "topicsmith/store/part_kind.h"

namespace topicsmith {

/// What a catalogue said at one moment. Rows are read when they are first asked for, and copies share them. It stays
/// valid while others write, except that a part which is pruned or erased can no longer be opened.
struct Snapshot {
  std::filesystem::path root;
  int format_version = kFormatVersion;
  Revision revision;  // the current one; id 0 if no command has finished
  Contents contents;

  /// Throws unless `root` is a workspace with documents.
  static Snapshot read(const std::filesystem::path& root);
  static Snapshot read(const std::filesystem::path& root, std::shared_ptr<const Catalogue> catalogue);

  /// All that were committed, oldest first.
  [[nodiscard]] std::vector<Revision> revisions() const;
  /// All that have a row, oldest first.
  [[nodiscard]] std::vector<const Part*> parts() const;
  [[nodiscard]] const Part& part(PartId id) const;
  [[nodiscard]] const PartKind& kind_of(const Part& part) const;
  /// Oldest first. A kind that keeps its rows has its pruned parts among them, so that their numbers never change.
  [[nodiscard]] std::vector<const Part*> all(const PartKind& kind) const;
  /// The part in that kind's role, at some revision or now; null if there is none.
  [[nodiscard]] const Part* find(const PartKind& kind, const Revision& at) const;
  [[nodiscard]] const Part* find(const PartKind& kind) const { return find(kind, revision); }
  [[nodiscard]] const Part& require(const PartKind& kind) const;

  /// Of the current part.
  template <class Description, class Records>
  [[nodiscard]] Description description(const TypedPartKind<Description, Records>& kind) const {
    return kind.description(require(kind));
  }
  template <class Description, class Records>
  [[nodiscard]] Records records(const TypedPartKind<Description, Records>& /*kind*/, const Part& part) const {
    return parse_json<Records>(records_text(part));
  }
  /// Of the current part, if there is one.
  template <class Description, class Records>
  [[nodiscard]] std::optional<Records> records(const TypedPartKind<Description, Records>& kind) const {
    const Part* part = find(kind);
    return part == nullptr ? std::nullopt : std::optional(records(kind, *part));
  }
  [[nodiscard]] std::string records_text(const Part& part) const;

  /// The part's folder, once each of its files is known to be the one that was committed.
  [[nodiscard]] std::filesystem::path checked_folder(const Part& part) const;
  /// Of the current part.
  [[nodiscard]] std::filesystem::path checked_folder(const PartKind& kind) const {
    return checked_folder(require(kind));
  }
  /// Throws unless all its files are there.
  void check_presence(const Part& part) const;
  /// Reads every byte.
  void verify_file(const Part& part, const StoredFile& file, const Context& context) const;
  /// Asks the catalogue again, since a prune or an erasure may have run after this snapshot was read.
  [[nodiscard]] bool is_pruned_by_now(const Part& part) const;

 private:
  friend class Change;
  struct Rows;

  /// Takes a row that is not committed yet.
  void put(const Part& part);

  std::shared_ptr<Rows> rows_;
};

}  // namespace topicsmith
