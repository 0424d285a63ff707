#include "topicsmith/base/string_table.h"

#include <utility>

#include "topicsmith/base/error.h"

namespace topicsmith {

void StringTable::add(std::string_view text, std::uint32_t number) {
  if (2 * ++size_ > slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.entry != 0) place(slot);
    }
  }
  const std::size_t entry = entries_.size();
  if (entry >> 32 > 0) throw Error("the different tokens take more than 16 GB");
  entries_.resize(entry + 3 + text.size() / 4);
  entries_[entry] = number;
  entries_[entry + 1] = static_cast<std::uint32_t>(text.size());
  text.copy(reinterpret_cast<char*>(&entries_[entry + 2]), text.size());
  place({static_cast<std::uint32_t>(hash_bytes(text)), static_cast<std::uint32_t>(entry)});
}

void StringTable::place(Slot slot) {
  std::size_t i = home(slot.hash);
  while (slots_[i].entry != 0) i = (i + 1) & (slots_.size() - 1);
  slots_[i] = slot;
}

}  // namespace topicsmith
