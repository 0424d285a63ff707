#include "topicsmith/corpus/layout_list.h"

#include <algorithm>
#include <ranges>

namespace topicsmith {
namespace {

constexpr std::string_view kLayoutsFile = "layouts";
constexpr std::string_view kLayoutRunsFile = "layout-runs";

}  // namespace

void LayoutListWriter::add(std::string_view layout) {
  if (runs_.empty() || layouts_[runs_.back().layout] != layout) {
    const auto [entry, is_new] = numbers_.emplace(layout, static_cast<std::uint32_t>(layouts_.size()));
    if (is_new) layouts_.push_back(entry->first);
    runs_.push_back({rows_, entry->second});
  }
  ++rows_;
}

void LayoutListWriter::finish() const {
  if (std::ranges::all_of(layouts_, &std::string_view::empty)) return;
  ListColumnWriter<char> file(folder_ / kLayoutsFile);
  for (const std::string_view layout : layouts_) file.add(layout);
  file.finish();
  write_column<LayoutRun>(folder_ / kLayoutRunsFile, runs_);
}

std::optional<LayoutList> LayoutList::open(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / kLayoutsFile) ? std::optional(LayoutList(folder)) : std::nullopt;
}

LayoutList::LayoutList(const std::filesystem::path& folder)
    : layouts_(folder / kLayoutsFile), runs_(folder / kLayoutRunsFile) {}

std::string_view LayoutList::operator[](std::size_t row) const {
  const auto numbers = std::views::iota(std::size_t{0}, std::size_t{runs_.size()});
  const std::size_t next =
      *std::ranges::partition_point(numbers, [&](std::size_t i) { return runs_[i].first_row <= row; });
  return as_text(layouts_[runs_[next - 1].layout]);
}

}  // namespace topicsmith
