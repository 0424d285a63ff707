#include "topicsmith/store/change.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <stdexcept>
#include <utility>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/column.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/workspace_files.h"
#include "topicsmith/store/busy_error.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kMostOptionBytes = 1 << 18;  // since every command reads the last revision

bool declares_file(const PartKind& kind, std::string_view file) {
  const std::string_view name = trim(file.substr(0, file.find('.')), "-0123456789");
  return std::ranges::any_of(kind.files, [&](std::string_view list) { return is_one_of(name, list); });
}

}  // namespace

Change::Change(const fs::path& folder, bool create) {
  if (!create) (void)Snapshot::read(folder);  // for its message, if this is no workspace
  if (create && !fs::exists(Catalogue::path_in(folder))) refuse_workspace_file(folder);
  const auto refuse_folder = [&] {
    throw Error(fmt::format("{} exists and is not a workspace. Name a new or empty folder", folder.native()));
  };
  if (fs::exists(folder) && !fs::is_directory(folder)) refuse_folder();
  for (fs::path missing = fs::absolute(folder); !fs::exists(missing); missing = missing.parent_path()) {
    created_folders_.push_back(missing);
  }
  fs::create_directories(folder);

  // Now, and not after hours of training.
  for (const fs::path& path : {folder, Catalogue::path_in(folder), folder / kPartsFolder}) require_writable(path);
  lock_ = FileLock::try_take(writer_lock_file(folder), /*removes_file=*/true);
  if (!lock_) throw BusyError(fmt::format("another command is changing {}. Wait for it to end", folder.native()));
  // Under the lock, since another writer may have been making the catalogue.
  if (!fs::exists(Catalogue::path_in(folder)) && !is_free_for_workspace(folder) && part_folders(folder).empty())
    refuse_folder();
  catalogue_ = std::make_shared<Catalogue>(folder, true);
  catalogue_->check();  // writing to a damaged page could cost its other rows
  state_ = Snapshot::read(folder, catalogue_);
  state_.format_version = kFormatVersion;
  last_committed_ = state_.contents.last_part();
  const std::vector<PartId> emptied = remove_unlisted();
  finish_wiping();
  for (const PartId id : emptied) {
    Part part = state_.part(id);
    part.pruned = true;
    put(part);
  }
}

Change::~Change() {
  try {
    // A commit that reported failure may still have taken effect, so only the catalogue says what can go.
    if (may_have_strays_ || state_.revision.id == 0) {
      catalogue_ = std::make_shared<Catalogue>(state_.root, false);
      state_ = Snapshot::read(state_.root, catalogue_);
      remove_unlisted();
    }
    std::error_code has_checkpoint;
    std::error_code has_vectors;
    fs::remove(checkpoint_folder(state_.root), has_checkpoint);
    fs::remove(encoding_folder(state_.root), has_vectors);
    if (state_.revision.id > 0 || has_checkpoint || has_vectors) return;
    fs::remove(state_.root / kPartsFolder);
    fs::remove(Catalogue::path_in(state_.root));
    lock_.reset();
    for (const fs::path& folder : created_folders_) fs::remove(folder);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next Change tries again
  }
}

std::vector<PartId> Change::remove_unlisted() {
  std::vector<PartId> emptied;
  const std::vector<PartFolder> folders = part_folders(state_.root);
  for (const PartFolder& found : folders) {
    bool is_listed = !state_.contents.kind(found.id).empty() && !state_.contents.is_pruned(found.id);
    // Only between two editions is it worth reading a row.
    if (is_listed && std::ranges::equal_range(folders, found.id, {}, &PartFolder::id).size() > 1)
      is_listed = part_folder(state_.root, state_.part(found.id)).filename() == found.name;
    if (!is_listed) fs::remove_all(state_.root / kPartsFolder / found.name);
    if (is_listed && found.is_emptied()) emptied.push_back(found.id);
  }
  may_have_strays_ = false;
  return emptied;
}

void Change::put(const Part& part) {
  rows_.parts[part.id] = part;
  state_.put(part);
}

void Change::write_part(Part part, FileWriter write) {
  const PartKind& kind = state_.kind_of(part);
  const fs::path folder = part_folder(state_.root, part);
  may_have_strays_ = true;
  fs::create_directories(folder);
  write(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (!declares_file(kind, name)) throw std::logic_error(fmt::format("{} parts declare no file {}", kind.name, name));
    const CheckedFile file(entry.path());
    part.files.push_back({name, file.size(), file.checksum()});
  }
  std::ranges::sort(part.files, {}, &StoredFile::name);
  put(part);
}

PartId Change::add_part(const PartKind& kind, FileWriter write, std::string description) {
  catalogue_->create_tables();
  const PartId id = state_.contents.last_part() + 1;
  write_part({id, std::string(kind.name), std::move(description)}, write);
  if (!kind.role.empty()) make_current(kind, id);
  return id;
}

void Change::rewrite(const Part& part, FileWriter write, std::string description) {
  write_part({.id = part.id, .kind = part.kind, .description = std::move(description), .edition = part.edition + 1},
             write);
}

void Change::write_records(const fs::path& folder, std::string_view text) {
  ColumnWriter<char> file(folder / kRecordsFile);
  file.append(text);
  file.finish();
}

void Change::discard_if_new(PartId id) {
  if (id <= last_committed_) return;
  fs::remove_all(part_folder(state_.root, state_.part(id)));
  put(Part{.id = id, .pruned = true});
}

void Change::set_aside_documents() {
  for (const PartKind* kind : kPartKinds) {
    if (!kind->outlasts_documents) set_aside(*kind);
  }
}

void Change::commit(const std::string& command, const Context& context, std::string summary) {
  Revision revision = state_.revision;
  ++revision.id;
  revision.command = command;
  revision.summary = std::move(summary);
  revision.call = is_one_of(command, "trial prune undo erase") ? Invocation() : call_;  // none of these is run again
  if (revision.call.options && revision.call.options->size() > kMostOptionBytes) revision.call.options.reset();
  revision.time = std::time(nullptr);
  try {
    commit_rows(revision, context);
  } catch (const std::exception& error) {
    // Else the user would repeat a command that has worked.
    if (command == "trial" || Catalogue(state_.root, false).head().revision.id != revision.id) throw;
    throw Error(fmt::format("the change was made, but then the disk failed: {}", error.what()));
  }
}

void Change::commit_rows(std::optional<Revision> revision, const Context& context) {
  for (const auto& [id, part] : rows_.parts) {
    if (part.pruned) continue;
    const fs::path folder = part_folder(state_.root, part);
    for (const StoredFile& file : part.files) File(folder / file.name, File::Mode::kRead).sync();
    sync_folder(folder);
  }
  sync_folder(state_.root / kPartsFolder);
  sync_folder(state_.root);
  for (const fs::path& folder : created_folders_) sync_folder(folder.parent_path());
  context.check();
  Contents contents = state_.contents;
  RowChanges rows = rows_;
  if (revision) {
    contents.revision = revision->id;
    rows.revisions.push_back(*revision);
  }
  // Older parts' folders go only once the commit is sure, and after a failure the destructor looks.
  const bool changes_older = !rows.parts.empty() && rows.parts.begin()->first <= last_committed_;
  may_have_strays_ = may_have_strays_ || changes_older;
  catalogue_->commit(contents, rows);

  if (revision) state_.revision = std::move(*revision);
  state_.contents = std::move(contents);
  last_committed_ = state_.contents.last_part();
  rows_ = {};
  if (changes_older) remove_unlisted();
  may_have_strays_ = false;
}

void Change::commit_erasure(std::function<std::string(const std::string&)> rewrite_assessment, const Context& context,
                            std::string summary) {
  rows_.rewrite_assessment = std::move(rewrite_assessment);
  state_.contents.erased_at = state_.revision.id + 1;
  state_.contents.wiping = true;
  commit("erase", context, std::move(summary));
  finish_wiping();
}

bool Change::compact() {
  try {
    catalogue_->compact();
    return true;
  } catch (const Error&) {
    return false;
  }
}

void Change::finish_wiping() {
  if (!state_.contents.wiping) return;
  sync_folder(state_.root / kPartsFolder);
  if (!compact()) return;
  state_.contents.wiping = false;
  catalogue_->commit(state_.contents, {});
}

}  // namespace topicsmith
