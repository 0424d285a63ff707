#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "topicsmith/base/column.h"

namespace topicsmith {

/// The ids of a segment's rows, which are distinct, and a hash table that finds them.
class IdList {
 public:
  explicit IdList(const std::filesystem::path& path);

  /// Stores the table of the finished list at this path.
  static void write_table(const std::filesystem::path& path);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t row) const { return as_text(ids_[row]); }
  /// Formats 1 and 2 stored no table, so there the first call reads every id.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;

 private:
  struct LateTable;

  ListColumn<char> ids_;
  std::optional<Column<std::uint32_t>> table_;
  std::shared_ptr<LateTable> late_table_;  // in its place
};

}  // namespace topicsmith
