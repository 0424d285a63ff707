#include "topicsmith/corpus/row_map.h"

#include <ranges>

#include "topicsmith/base/column.h"

namespace topicsmith {
namespace {

constexpr std::string_view kRowsFile = "rows";

}  // namespace

std::optional<RowMap> RowMap::load(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kRowsFile)) return std::nullopt;
  const Column<std::uint64_t> file(folder / kRowsFile);
  const std::span<const std::uint64_t> starts = file.slice(1, file[0] + 1);
  const std::span<const std::uint64_t> removed = file.slice(1 + starts.size(), file.size() - 1 - starts.size());
  RowMap map;
  map.starts_.assign(starts.begin(), starts.end());
  map.removed_.assign(removed.begin(), removed.end());
  return map;
}

void RowMap::save(const std::filesystem::path& folder) const {
  ColumnWriter<std::uint64_t> file(folder / kRowsFile);
  file.add(pieces());
  for (const auto* numbers : {&starts_, &removed_})
    file.append(std::vector<std::uint64_t>(numbers->begin(), numbers->end()));
  file.finish();
}

// The i-th removed row has removed[i] − i documents before it.
std::size_t RowMap::row_of(std::size_t document) const {
  const auto indices = std::views::iota(std::size_t{0}, removed_.size());
  const auto after = std::ranges::partition_point(indices, [&](std::size_t i) { return removed_[i] - i <= document; });
  return document + static_cast<std::size_t>(after - indices.begin());
}

std::optional<std::size_t> RowMap::document_at(Place place) const {
  const std::size_t row = starts_[place.piece] + place.row;
  if (std::ranges::binary_search(removed_, row)) return std::nullopt;
  return documents_before(row);
}

void RowMap::keep_pieces(std::size_t count) {
  starts_.resize(count + 1);
  removed_.erase(std::ranges::lower_bound(removed_, starts_.back()), removed_.end());
}

void RowMap::remove(std::span<const std::size_t> documents) {
  std::vector<std::size_t> rows;
  for (const std::size_t document : documents) {
    if (document < size()) rows.push_back(row_of(document));
  }
  std::vector<std::size_t> all;
  std::ranges::merge(removed_, rows, std::back_inserter(all));
  removed_ = std::move(all);
}

std::size_t RowMap::first_to_merge() const {
  constexpr std::size_t kRatio = 8;
  std::size_t first = pieces();
  for (std::size_t piece = pieces(); piece-- > 0;) {
    const std::size_t rows = starts_[piece + 1] - starts_[piece];
    const Range own = documents_of(piece);
    if (kRatio * (rows - own.size()) > rows || kRatio * (size() - own.end) > own.size()) first = piece;
  }
  return first;
}

}  // namespace topicsmith
