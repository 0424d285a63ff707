#include "topicsmith/text/lexicon.h"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace topicsmith {

void Lexicon::write(const std::filesystem::path& folder, std::vector<Entry> entries) {
  std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return std::tie(entry.kind, entry.key); });
  ListColumnWriter<char> file(folder / "entries");
  for (const Entry& entry : entries) file.add(static_cast<char>(entry.kind) + entry.key + '\0' + entry.value);
  file.finish();
}

std::optional<std::string_view> Lexicon::find(Kind kind, std::string_view key) const {
  const std::string wanted = static_cast<char>(kind) + std::string(key) + '\0';
  const auto start_of = [&](std::uint64_t row) { return as_text(entries_[row]).substr(0, wanted.size()); };
  const auto rows = std::views::iota(std::size_t{0}, std::size_t{entries_.size()});
  const auto low = static_cast<std::size_t>(
      std::ranges::partition_point(rows, [&](std::size_t row) { return start_of(row) < wanted; }) - rows.begin());
  if (low == entries_.size() || start_of(low) != wanted) return std::nullopt;
  return as_text(entries_[low]).substr(wanted.size());
}

}  // namespace topicsmith
