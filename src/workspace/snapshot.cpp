#include "topicsmith/workspace/snapshot.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/column.h"

namespace topicsmith {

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
  return {root, catalogue.parts(), revisions.empty() ? Revision{} : revisions.back()};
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
  for (const StoredFile& file : part.files) check_file(part, file);
  return part_folder(root, part);
}

void Snapshot::check_file(const Part& part, const StoredFile& file) const {
  const std::filesystem::path path = part_folder(root, part) / file.name;
  if (!std::filesystem::exists(path)) throw DamageError(path.native(), "it is missing");
  if (CheckedFile(path).checksum() != file.checksum) {
    throw DamageError(path.native(), "another file has taken its place");
  }
}

std::string Snapshot::text_of(const Part& part) const {
  const Column<char> file(checked_folder(part) / kTextFile);
  return std::string(as_text(file.slice(0, file.size())));
}

}  // namespace topicsmith
