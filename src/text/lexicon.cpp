#include "topicsmith/text/lexicon.h"

#include <algorithm>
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
  std::uint64_t low = 0;
  for (std::uint64_t high = entries_.size(); low < high;) {
    const std::uint64_t middle = (low + high) / 2;
    if (start_of(middle) < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low == entries_.size() || start_of(low) != wanted) return std::nullopt;
  return as_text(entries_[low]).substr(wanted.size());
}

}  // namespace topicsmith
