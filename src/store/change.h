#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/system/file_lock.h"
#include "topicsmith/base/workspace_names.h"
#include "topicsmith/store/catalogue.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

/// Of a training run that was stopped. It is no part of the workspace's state.
inline std::filesystem::path checkpoint_folder(const std::filesystem::path& root) { return root / kCheckpointFolder; }
/// Likewise, the vectors that a stopped import had made.
inline std::filesystem::path encoding_folder(const std::filesystem::path& root) { return root / kEncodingFolder; }

/// One command's writes to a workspace. It holds the only write lock. New files count only once they are committed:
/// until then a failure removes them, and after a kill the next Change does.
class Change {
 public:
  /// With `create`, the folder may also be new or empty.
  Change(const std::filesystem::path& folder, bool create);
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  ~Change();

  /// The workspace with this change's finished parts in it.
  [[nodiscard]] const Snapshot& state() const { return state_; }

  /// What the revision will keep of the call. A step may put what a file held in place of its name.
  [[nodiscard]] Invocation& call() { return call_; }

  using FileWriter = FunctionRef<void(const std::filesystem::path& folder)>;

  /// Adds a part, and makes it current if its kind has a role. `write` must finish its files in the folder given.
  template <class Description>
  PartId add(const TypedPartKind<Description>& kind, FileWriter write, const Description& description = {}) {
    return add_part(kind, write, exact_json(description));
  }
  template <class Description, class Records>
  PartId add_records(const TypedPartKind<Description, Records>& kind, const Records& records,
                     const std::type_identity_t<Description>& description = {}) {
    return add_part(
        kind, [&](const std::filesystem::path& folder) { write_records(folder, exact_json(records)); },
        exact_json(description));
  }

  /// Deletes a part if this change has added it, and has no more use for it.
  void discard_if_new(PartId id);

  // Which parts the new revision will hold.
  void make_current(const PartKind& kind, PartId part) { state_.revision.parts[std::string(kind.role)] = part; }
  void set_aside(const PartKind& kind) { state_.revision.parts.erase(std::string(kind.role)); }
  /// And all that was made of them.
  void set_aside_documents();
  void return_to(const Revision& revision) {
    state_.revision.parts = revision.parts;
    state_.revision.assessment = revision.assessment;
  }
  void start_assessment_series() { state_.revision.assessment = state_.revision.id + 1; }

  // Only pruning and erasure change what was committed.

  /// In place of the row of that id.
  void put(const Part& part);
  void put(const Revision& earlier) { rows_.revisions.push_back(earlier); }
  /// Makes a part's next edition.
  void rewrite(const Part& part, FileWriter write, std::string description);
  [[nodiscard]] bool has_changed_parts() const { return !rows_.parts.empty(); }
  static void write_records(const std::filesystem::path& folder, std::string_view text);

  /// The files that it has given up or rewritten are deleted afterwards.
  void commit(const std::string& command, const Context& context, std::string summary = "");
  /// For parts that are in no role, and change nothing that a step of the history holds.
  void commit_without_revision(const Context& context) { commit_rows(std::nullopt, context); }
  /// Also rewrites the assessors' rows, and then wipes the catalogue. If that is cut short, the next change does it.
  void commit_erasure(std::function<std::string(const std::string&)> rewrite_assessment, const Context& context,
                      std::string summary);
  /// Gives the disk the catalogue's free space back, if there is room for the journal that this takes.
  bool compact();

 private:
  PartId add_part(const PartKind& kind, FileWriter write, std::string description);
  void commit_rows(std::optional<Revision> revision, const Context& context);
  void write_part(Part part, FileWriter write);
  /// Returns the listed parts whose folders a prune has emptied.
  std::vector<PartId> remove_unlisted();
  void finish_wiping();

  Snapshot state_;
  Invocation call_ = Invocation::current();
  std::vector<std::filesystem::path> created_folders_;  // deepest first
  std::unique_ptr<FileLock> lock_;
  std::shared_ptr<Catalogue> catalogue_;
  RowChanges rows_;               // since the last commit
  PartId last_committed_ = 0;     // of the parts
  bool may_have_strays_ = false;  // folders that no row lists
};

}  // namespace topicsmith
