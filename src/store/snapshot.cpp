#include "topicsmith/store/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/column.h"

namespace topicsmith {
namespace {

[[noreturn]] void throw_pruned(const Snapshot& snapshot, const Part& part) {
  const auto number = std::ranges::count_if(
      snapshot.parts, [&](const Part& other) { return other.kind == part.kind && other.id <= part.id; });
  std::string name = part_folder(snapshot.root, part);
  if (part.kind == "model") name = fmt::format("model {}", number);
  if (part.kind == "trial") name = fmt::format("trial-{}", number);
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
  const std::vector<Revision> revisions = catalogue.revisions();
  Snapshot snapshot{root, catalogue.parts(), revisions.empty() ? Revision{} : revisions.back()};
  std::set<PartId> pruned;
  for (const Revision& revision : revisions) pruned.insert(revision.pruned.begin(), revision.pruned.end());
  for (Part& part : snapshot.parts) part.pruned = pruned.contains(part.id);
  return snapshot;
}

const Part& Snapshot::part(PartId id) const {
  const auto found = std::ranges::find(parts, id, &Part::id);
  if (found == parts.end()) throw DamageError(Catalogue::path_in(root).native(), "a row is missing");
  return *found;
}

const Part* Snapshot::find(const std::string& role) const {
  const auto found = revision.parts.find(role);
  return found == revision.parts.end() ? nullptr : &part(found->second);
}

const Part& Snapshot::require(const std::string& role) const {
  if (const Part* found = find(role)) return *found;
  throw Error(fmt::format("{0} lacks its {1} part. Run: topicsmith train {0}", root.native(), role));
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

std::string Snapshot::text_of(const Part& part) const {
  const Column<char> file(checked_folder(part) / kTextFile);
  return std::string(as_text(file.slice(0, file.size())));
}

}  // namespace topicsmith
