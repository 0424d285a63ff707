#include "topicsmith/store/change.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <set>
#include <stdexcept>
#include <utility>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/column.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

namespace fs = std::filesystem;

namespace {

bool declares_file(const PartKind& kind, std::string_view file) {
  const std::string_view name = trim(file.substr(0, file.find('.')), "-0123456789");
  return std::ranges::any_of(kind.files, [&](std::string_view list) { return is_one_of(name, list); });
}

}  // namespace

Change::Change(fs::path root, bool create) : state_{std::move(root)} {
  const fs::path& folder = state_.root;
  if (!create) state_ = Snapshot::read(folder);  // for its message, if this is no workspace
  const auto refuse_folder = [&] {
    throw Error(fmt::format("{} exists and is not a workspace. Name a new or empty folder", folder.native()));
  };
  if (fs::exists(folder) && !fs::is_directory(folder)) refuse_folder();
  for (fs::path missing = fs::absolute(folder); !fs::exists(missing); missing = missing.parent_path()) {
    created_folders_.push_back(missing);
  }
  fs::create_directories(folder);

  lock_.emplace(folder, File::Mode::kFolder);
  if (!lock_->try_lock()) {
    throw Error(fmt::format("another command is changing {}. Wait for it to end", folder.native()));
  }
  // Under the lock, since another writer may have been making the catalogue.
  if (!fs::exists(Catalogue::path_in(folder)) && !fs::is_empty(folder) && part_folders(folder).empty()) refuse_folder();
  // Now, and not after hours of training.
  for (const fs::path& path : {folder, Catalogue::path_in(folder), folder / "parts"}) require_writable(path);
  catalogue_.emplace(folder, true);
  state_ = Snapshot::read(folder, *catalogue_);
  state_.revision.pruned.clear();
  committed_parts_ = state_.parts.size();
  if (!state_.parts.empty()) last_part_ = state_.parts.back().id;
  remove_unlisted();
}

Change::~Change() {
  try {
    // A commit that reported failure may still have taken effect, so only the catalogue says what can go.
    catalogue_.emplace(state_.root, false);
    state_ = Snapshot::read(state_.root, *catalogue_);
    remove_unlisted();
    std::error_code has_checkpoint;
    std::error_code has_vectors;
    fs::remove(checkpoint_folder(state_.root), has_checkpoint);
    fs::remove(encoding_folder(state_.root), has_vectors);
    if (state_.revision.id > 0 || has_checkpoint || has_vectors) return;
    catalogue_.reset();
    fs::remove(state_.root / "parts");
    fs::remove(Catalogue::path_in(state_.root));
    for (const fs::path& folder : created_folders_) fs::remove(folder);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next Change tries again
  }
}

void Change::remove_unlisted() const {
  std::set<fs::path> listed;
  for (const Part& part : state_.parts) {
    if (!part.pruned) listed.insert(folder(part));
  }
  for (const fs::path& path : part_folders(state_.root)) {
    if (!listed.contains(path)) fs::remove_all(path);
  }
}

PartId Change::add_part(const PartKind& kind, FileWriter write, std::string description) {
  catalogue_.value().create_tables();
  Part part{++last_part_, std::string(kind.name), std::move(description)};
  fs::create_directories(folder(part));
  write(folder(part));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder(part))) {
    const std::string name = entry.path().filename();
    if (!declares_file(kind, name)) throw std::logic_error(fmt::format("{} parts declare no file {}", kind.name, name));
    const CheckedFile file(entry.path());
    part.files.push_back({name, file.size(), file.checksum()});
  }
  std::ranges::sort(part.files, {}, &StoredFile::name);
  if (!kind.role.empty()) make_current(kind, part.id);
  return state_.parts.emplace_back(std::move(part)).id;
}

void Change::write_records(const fs::path& folder, std::string_view text) {
  ColumnWriter<char> file(folder / kRecordsFile);
  file.append(text);
  file.finish();
}

void Change::discard_if_new(PartId id) {
  const auto added = state_.parts.begin() + static_cast<std::ptrdiff_t>(committed_parts_);
  const auto part = std::ranges::find(added, state_.parts.end(), id, &Part::id);
  if (part == state_.parts.end()) return;
  fs::remove_all(folder(*part));
  state_.parts.erase(part);
}

void Change::set_aside_documents() {
  for (const PartKind* kind : kPartKinds) {
    if (!kind->outlasts_documents) set_aside(*kind);
  }
}

void Change::commit(const std::string& command, const Context& context, std::string summary) {
  for (const Part& part : std::span(state_.parts).subspan(committed_parts_)) {
    for (const StoredFile& file : part.files) File(folder(part) / file.name, File::Mode::kRead).sync();
    sync_folder(folder(part));
  }
  sync_folder(state_.root / "parts");
  sync_folder(state_.root);
  for (const fs::path& folder : created_folders_) sync_folder(folder.parent_path());
  context.check();
  ++state_.revision.id;
  state_.revision.command = command;
  state_.revision.summary = std::move(summary);
  state_.revision.time = std::time(nullptr);
  catalogue_.value().commit(std::span(state_.parts).subspan(committed_parts_), state_.revision);
  committed_parts_ = state_.parts.size();
  state_.revisions.push_back(state_.revision);
}

void Change::commit_pruning(std::vector<PartId> ids, const Context& context) {
  for (Part& part : state_.parts) part.pruned = part.pruned || std::ranges::binary_search(ids, part.id);
  state_.revision.pruned = std::move(ids);
  commit("prune", context);
  state_.revision.pruned.clear();
  remove_unlisted();
}

}  // namespace topicsmith
