#include "topicsmith/corpus/id_list.h"

#include <mutex>
#include <vector>

#include "topicsmith/base/hash.h"

namespace topicsmith {
namespace {

std::filesystem::path table_path(const std::filesystem::path& path) { return with_ending(path, ".table"); }

std::size_t next_id_slot(std::size_t slot, std::size_t slots) { return slot + 1 == slots ? 0 : slot + 1; }

/// An id's row, plus 1, is in the first slot from its hash on that was free. Half of the slots stay 0.
std::vector<std::uint32_t> make_id_table(const ListColumn<char>& ids) {
  std::vector<std::uint32_t> slots(2 * ids.size() + 1);
  for (std::uint32_t row = 0; row < ids.size(); ++row) {
    std::size_t slot = hash_bytes(as_text(ids[row])) % slots.size();
    while (slots[slot] != 0) slot = next_id_slot(slot, slots.size());
    slots[slot] = row + 1;
  }
  return slots;
}

std::optional<std::size_t> find_in_table(std::string_view id, const auto& slots, const ListColumn<char>& ids) {
  for (std::size_t slot = hash_bytes(id) % slots.size(); slots[slot] != 0; slot = next_id_slot(slot, slots.size())) {
    if (as_text(ids[slots[slot] - 1]) == id) return slots[slot] - 1;
  }
  return std::nullopt;
}

}  // namespace

struct IdList::LateTable {
  std::mutex mutex;
  std::vector<std::uint32_t> slots;
};

IdList::IdList(const std::filesystem::path& path) : ids_(path) {
  if (std::filesystem::exists(table_path(path))) {
    table_.emplace(table_path(path));
  } else {
    late_table_ = std::make_shared<LateTable>();
  }
}

void IdList::write_table(const std::filesystem::path& path) {
  write_column<std::uint32_t>(table_path(path), make_id_table(ListColumn<char>(path)));
}

std::optional<std::size_t> IdList::find(std::string_view id) const {
  if (table_) return find_in_table(id, *table_, ids_);
  const std::scoped_lock lock(late_table_->mutex);
  if (late_table_->slots.empty()) late_table_->slots = make_id_table(ids_);
  return find_in_table(id, late_table_->slots, ids_);
}

}  // namespace topicsmith
