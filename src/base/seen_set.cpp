#include "topicsmith/base/seen_set.h"

#include "topicsmith/base/error.h"

namespace topicsmith {

std::optional<std::uint64_t> SeenSet::add(std::string_view text, std::uint64_t number) {
  const Entry added{wide_hash(text), number};
  const auto hash = static_cast<std::uint32_t>(added.hash[0]);
  std::size_t slot = after(hash);
  for (; slots_[slot].entry != 0; slot = after(slot)) {
    if (slots_[slot].hash != hash) continue;
    Entry known{};
    entries_.read_values<Entry>(slots_[slot].entry - 1, {&known, 1});
    if (known.hash == added.hash) return known.number;
  }
  const std::uint64_t size = entries_.size() / sizeof(Entry) + 1;
  if (size >> 31 > 0) throw Error("more than 2^31 documents cannot be read at once");
  entries_.write_values<Entry>(size - 1, {&added, 1});
  slots_[slot] = {hash, static_cast<std::uint32_t>(size)};
  if (4 * size > 3 * slots_.size()) grow();
  return std::nullopt;
}

void SeenSet::grow() {
  for (const Slot moved : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (moved.entry == 0) continue;
    std::size_t slot = after(moved.hash);
    while (slots_[slot].entry != 0) slot = after(slot);
    slots_[slot] = moved;
  }
}

}  // namespace topicsmith
