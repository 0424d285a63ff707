#include "topicsmith/store/part_folders.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

constexpr std::string_view kEmptiedEnding = ".pruned";

/// Of 000005-model, 000005-model.2 or either one emptied.
std::optional<PartId> id_in_name(std::string_view name) {
  if (name.ends_with(kEmptiedEnding)) name.remove_suffix(kEmptiedEnding.size());
  if (const std::size_t dot = name.find('.'); dot < name.size() && parse_count(name.substr(dot + 1)))
    name = name.substr(0, dot);
  const std::size_t dash = name.find('-');
  if (dash < 6 || dash >= name.size() || std::ranges::count(kPartKinds, name.substr(dash + 1), &PartKind::name) == 0)
    return std::nullopt;
  return parse_count(name.substr(0, dash));
}

}  // namespace

std::filesystem::path part_folder(const std::filesystem::path& root, const Part& part) {
  const std::string edition = part.edition == 0 ? "" : fmt::format(".{}", part.edition);
  return root / kPartsFolder / fmt::format("{:06}-{}{}", part.id, part.kind, edition);
}

std::filesystem::path emptied_folder(const std::filesystem::path& root, const Part& part) {
  return part_folder(root, part) += kEmptiedEnding;
}

const Part* part_in(const Snapshot& snapshot, const std::filesystem::path& folder, const PartKind& kind) {
  const PartId id = id_in_name(folder.filename().native()).value_or(0);
  if (snapshot.contents.kind(id) != kind.name || snapshot.contents.is_pruned(id)) return nullptr;
  const Part& part = snapshot.part(id);
  return part_folder(snapshot.root, part) == folder ? &part : nullptr;
}

bool PartFolder::is_emptied() const { return name.ends_with(kEmptiedEnding); }

std::vector<PartFolder> part_folders(const std::filesystem::path& root, std::size_t most) {
  std::vector<PartFolder> folders;
  if (!std::filesystem::is_directory(root / kPartsFolder)) return folders;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(root / kPartsFolder)) {
    const std::string& path = entry.path().native();
    std::string name = path.substr(path.rfind('/') + 1);
    if (const auto id = id_in_name(name)) folders.push_back({*id, std::move(name)});
    if (folders.size() == most) break;
  }
  std::ranges::sort(folders, {}, &PartFolder::id);
  return folders;
}

}  // namespace topicsmith
