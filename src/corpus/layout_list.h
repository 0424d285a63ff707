#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "topicsmith/base/column.h"

// Each document's Record::layout. A table's rows share one, so it is stored once, with the runs of rows that have it.
namespace topicsmith {

struct LayoutRun {
  std::uint32_t first_row = 0;
  std::uint32_t layout = 0;
};

class LayoutListWriter {
 public:
  explicit LayoutListWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void add(std::string_view layout);
  /// It writes nothing if all were empty.
  void finish() const;

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::uint32_t, std::less<>> numbers_;
  std::vector<std::string_view> layouts_;  // by number
  std::vector<LayoutRun> runs_;
  std::uint32_t rows_ = 0;
};

class LayoutList {
 public:
  /// Nothing if the segment has none.
  static std::optional<LayoutList> open(const std::filesystem::path& folder);

  [[nodiscard]] std::string_view operator[](std::size_t row) const;

 private:
  explicit LayoutList(const std::filesystem::path& folder);

  ListColumn<char> layouts_;
  Column<LayoutRun> runs_;
};

}  // namespace topicsmith
