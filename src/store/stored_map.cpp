#include "topicsmith/store/stored_map.h"

#include "topicsmith/base/column.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

std::optional<StoredMap> load_map(const Snapshot& snapshot) {
  const std::vector<const Part*> parts = snapshot.all(kMapPart);
  if (parts.empty() || parts.back()->pruned) return std::nullopt;
  const std::filesystem::path folder = snapshot.checked_folder(*parts.back());
  return StoredMap{read_column<std::uint64_t>(folder / "keys"), read_column<std::array<float, 2>>(folder / "places"),
                   Column<StoredMap::Frame>(folder / "frame")[0], read_column<std::uint64_t>(folder / "topics")};
}

void store_map(Change& change, const StoredMap& map, const Context& context) {
  for (const Part* part : change.state().all(kMapPart)) change.put(Part{.id = part->id, .pruned = true});
  change.add(kMapPart, [&](const std::filesystem::path& folder) {
    write_column(folder / "keys", std::span(map.keys));
    write_column(folder / "places", std::span(map.places));
    write_column(folder / "frame", std::span(&map.frame, 1));
    write_column(folder / "topics", std::span(map.topics));
  });
  change.commit_without_revision(context);
}

}  // namespace topicsmith
