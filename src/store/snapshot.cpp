#include "topicsmith/store/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/column.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

[[noreturn]] void throw_pruned(const Snapshot& snapshot, const Part& part) {
  const PartKind& kind = snapshot.kind_of(part);
  const auto number =
      std::ranges::count_if(snapshot.all(kind), [&](const Part* other) { return other->id <= part.id; });
  const std::string name =
      kind.label.empty() ? part_folder(snapshot.root, part).native() : fmt::format("{}{}", kind.label, number);
  throw Error(name + (part.pruned ? " was pruned. `history` shows the steps that are left"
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

Snapshot Snapshot::read(const std::filesystem::path& root) {
  Snapshot snapshot = read(root, Catalogue(root, false));
  if (snapshot.revision.id == 0) {
    throw Error(
        fmt::format("{} lists no documents, since no import has finished. Run: topicsmith build "
                    "INPUT -o {}",
                    Catalogue::path_in(root).native(), root.native()));
  }
  return snapshot;
}

Snapshot Snapshot::read(const std::filesystem::path& root, const Catalogue& catalogue) {
  // Revisions first: a writer may commit in between, and then the parts are only more than needed.
  std::vector<Revision> revisions = catalogue.revisions();
  Snapshot snapshot{root, catalogue.parts(), revisions.empty() ? Revision{} : revisions.back()};
  std::set<PartId> pruned;
  for (const Revision& revision : revisions) pruned.insert(revision.pruned.begin(), revision.pruned.end());
  for (Part& part : snapshot.parts) part.pruned = pruned.contains(part.id);
  snapshot.revisions = std::move(revisions);
  return snapshot;
}

const Part& Snapshot::part(PartId id) const {
  const auto found = std::ranges::find(parts, id, &Part::id);
  if (found == parts.end()) throw DamageError(Catalogue::path_in(root).native(), "a row is missing");
  return *found;
}

const PartKind& Snapshot::kind_of(const Part& part) const {
  const auto* const found = std::ranges::find(kPartKinds, part.kind, &PartKind::name);
  if (found == kPartKinds.end()) throw DamageError(Catalogue::path_in(root).native(), "a part is of no known kind");
  return **found;
}

std::vector<const Part*> Snapshot::all(const PartKind& kind) const {
  std::vector<const Part*> found;
  for (const Part& part : parts) {
    if (kind.is(part)) found.push_back(&part);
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
  for (const StoredFile& file : part.files) {
    const std::filesystem::path path = present_file(*this, part, file);
    check_identity(path, CheckedFile(path), file);
  }
  return part_folder(root, part);
}

void Snapshot::check_presence(const Part& part) const {
  for (const StoredFile& file : part.files) present_file(*this, part, file);
}

void Snapshot::verify_file(const Part& part, const StoredFile& file, const Context& context) const {
  const std::filesystem::path path = present_file(*this, part, file);
  const CheckedFile found(path);
  check_identity(path, found, file);
  found.verify(context);
}

bool Snapshot::is_pruned_by_now(const Part& part) const {
  return part.pruned || std::ranges::any_of(Catalogue(root, false).revisions(), [&](const Revision& later) {
           return std::ranges::binary_search(later.pruned, part.id);
         });
}

std::string Snapshot::records_text(const Part& part) const {
  const Column<char> file(checked_folder(part) / kRecordsFile);
  return std::string(as_text(file.slice(0, file.size())));
}

}  // namespace topicsmith
