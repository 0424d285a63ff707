#include "topicsmith/store/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/checked_footer.h"
#include "topicsmith/base/column.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

[[noreturn]] void throw_pruned(const Snapshot& snapshot, const Part& part) {
  std::string name = fmt::format("part {} of {}", part.id, snapshot.root.native());
  if (!part.kind.empty() && !snapshot.kind_of(part).label.empty()) {
    const PartKind& kind = snapshot.kind_of(part);
    const auto is_no_later = [&](const Part* other) { return other->id <= part.id; };
    name = fmt::format("{}{}", kind.label, std::ranges::count_if(snapshot.all(kind), is_no_later));
  }
  throw Error(name + (snapshot.contents.is_pruned(part.id)
                          ? " was pruned. `history` shows the steps that are left"
                          : " was pruned while this command ran. Run the command again"));
}

std::filesystem::path present_file(const Snapshot& snapshot, const Part& part, const StoredFile& file) {
  std::filesystem::path path = part_folder(snapshot.root, part) / file.name;
  if (!part.pruned && std::filesystem::exists(path)) return path;
  if (snapshot.is_pruned_by_now(part)) throw_pruned(snapshot, part);
  throw DamageError(path.native(), "it is missing");
}

void check_identity(const std::filesystem::path& path, const CheckedFile& found, const StoredFile& expected) {
  if (found.checksum() != expected.checksum) throw DamageError(path.native(), "another file has taken its place");
}

}  // namespace

struct Snapshot::Rows {
  std::shared_ptr<const Catalogue> catalogue;
  std::mutex mutex;
  std::map<PartId, Part> parts;
  std::set<std::string> checked_folders;
};

Snapshot Snapshot::read(const std::filesystem::path& root) {
  Snapshot snapshot = read(root, std::make_shared<const Catalogue>(root, false));
  if (snapshot.revision.id == 0) {
    throw Error(
        fmt::format("{} lists no documents, since no import has finished. Run: topicsmith build "
                    "INPUT -o {}",
                    Catalogue::path_in(root).native(), root.native()));
  }
  return snapshot;
}

Snapshot Snapshot::read(const std::filesystem::path& root, std::shared_ptr<const Catalogue> catalogue) {
  Catalogue::Head head = catalogue->head();
  Snapshot snapshot;
  snapshot.root = root;
  snapshot.format_version = head.format_version;
  snapshot.revision = std::move(head.revision);
  snapshot.contents = std::move(head.contents);
  snapshot.rows_ = std::make_shared<Rows>();
  snapshot.rows_->catalogue = std::move(catalogue);
  for (Part& part : head.parts) snapshot.rows_->parts.try_emplace(part.id, std::move(part));
  return snapshot;
}

std::vector<Revision> Snapshot::revisions() const {
  const std::scoped_lock lock(rows_->mutex);
  return rows_->catalogue->revisions(contents.revision);
}

std::vector<const Part*> Snapshot::parts() const {
  std::vector<const Part*> found;
  for (PartId id = 1; id <= contents.last_part(); ++id) {
    if (!contents.kind(id).empty()) found.push_back(&part(id));
  }
  return found;
}

const Part& Snapshot::part(PartId id) const {
  const std::scoped_lock lock(rows_->mutex);
  if (const auto known = rows_->parts.find(id); known != rows_->parts.end()) return known->second;
  std::optional<Part> row = rows_->catalogue->part(id);
  if (!row) {
    const Contents now = rows_->catalogue->head().contents;
    if (!now.is_pruned(id) || !now.kind(id).empty())
      throw DamageError(Catalogue::path_in(root).native(), "a row is missing");
    row = {.id = id, .kind = std::string(contents.kind(id)), .pruned = true};
  }
  row->pruned = row->pruned || contents.is_pruned(id);  // the rows of format 1 do not say
  return rows_->parts.emplace(id, std::move(*row)).first->second;
}

void Snapshot::put(const Part& part) {
  const std::scoped_lock lock(rows_->mutex);
  contents.note(part);
  rows_->parts[part.id] = part;
}

const PartKind& Snapshot::kind_of(const Part& part) const {
  const auto* const found = std::ranges::find(kPartKinds, part.kind, &PartKind::name);
  if (found == kPartKinds.end()) throw DamageError(Catalogue::path_in(root).native(), "a part is of no known kind");
  return **found;
}

std::vector<const Part*> Snapshot::all(const PartKind& kind) const {
  std::vector<const Part*> found;
  for (PartId id = 1; id <= contents.last_part(); ++id) {
    if (contents.kind(id) == kind.name) found.push_back(&part(id));
  }
  return found;
}

const Part* Snapshot::find(const PartKind& kind, const Revision& at) const {
  const auto found = at.parts.find(std::string(kind.role));
  return found == at.parts.end() ? nullptr : &part(found->second);
}

const Part& Snapshot::require(const PartKind& kind) const {
  if (const Part* found = find(kind)) return *found;
  throw Error(fmt::format("{0} lacks its {1} part. Run: topicsmith train {0}", root.native(), kind.role));
}

std::filesystem::path Snapshot::checked_folder(const Part& part) const {
  if (part.pruned) throw_pruned(*this, part);
  std::filesystem::path folder = part_folder(root, part);
  std::unique_lock lock(rows_->mutex);
  const bool was_checked = rows_->checked_folders.contains(folder.native());
  lock.unlock();
  if (was_checked && std::filesystem::exists(folder)) return folder;
  for (const StoredFile& file : part.files) {
    if (checksum_in_footer(folder / file.name) == file.checksum) continue;
    const std::filesystem::path path = present_file(*this, part, file);
    check_identity(path, CheckedFile(path), file);
  }
  lock.lock();
  rows_->checked_folders.insert(folder.native());
  return folder;
}

void Snapshot::check_presence(const Part& part) const {
  const std::filesystem::path folder = part_folder(root, part);
  for (const StoredFile& file : part.files) {
    if (!std::filesystem::exists(folder / file.name)) present_file(*this, part, file);
  }
}

void Snapshot::verify_file(const Part& part, const StoredFile& file, const Context& context) const {
  const std::filesystem::path path = present_file(*this, part, file);
  const CheckedFile found(path);
  check_identity(path, found, file);
  found.verify(context);
}

bool Snapshot::is_pruned_by_now(const Part& part) const {
  if (part.pruned || std::filesystem::exists(emptied_folder(root, part))) return true;
  const Snapshot now = read(root, std::make_shared<const Catalogue>(root, false));
  if (part.id > now.contents.last_part()) return false;
  return now.contents.is_pruned(part.id) || now.part(part.id).edition > part.edition;
}

std::string Snapshot::records_text(const Part& part) const {
  const Column<char> file(checked_folder(part) / kRecordsFile);
  return std::string(as_text(file.slice(0, file.size())));
}

}  // namespace topicsmith
