#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "topicsmith/base/parallel.h"

namespace topicsmith {

/// Documents and their indexes are stored in pieces that never change, a row for each document. A removed document's
/// row stays until its piece is rewritten. This maps the rows that are left to the numbers 0, 1, … that readers see.
class RowMap {
 public:
  struct Place {
    std::size_t piece;
    std::size_t row;
  };

  RowMap() = default;
  /// Of one piece.
  explicit RowMap(std::size_t rows) { add_piece(rows); }

  /// Nothing if the folder has none.
  static std::optional<RowMap> load(const std::filesystem::path& folder);
  void save(const std::filesystem::path& folder) const;

  /// The documents that are left.
  [[nodiscard]] std::size_t size() const { return starts_.back() - removed_.size(); }
  [[nodiscard]] std::size_t pieces() const { return starts_.size() - 1; }
  [[nodiscard]] Range documents_of(std::size_t piece) const {
    return {documents_before(starts_[piece]), documents_before(starts_[piece + 1])};
  }
  /// Whether a piece's rows are the documents' numbers.
  [[nodiscard]] bool is_identity(std::size_t piece) const {
    return starts_[piece] == 0 && (removed_.empty() || removed_.front() >= starts_[piece + 1]);
  }
  [[nodiscard]] bool is_whole() const { return pieces() <= 1 && removed_.empty(); }
  [[nodiscard]] bool has_removed() const { return !removed_.empty(); }

  [[nodiscard]] Place place_of(std::size_t document) const {
    const std::size_t row = removed_.empty() ? document : row_of(document);
    std::size_t piece = 0;
    if (pieces() > 1 && row >= starts_[1])
      piece = static_cast<std::size_t>(std::ranges::upper_bound(starts_, row) - starts_.begin()) - 1;
    return {piece, row - starts_[piece]};
  }
  [[nodiscard]] std::optional<std::size_t> document_at(Place place) const;

  /// Turns the ascending rows of a piece, in the items' `document`, into numbers. Returns the items that are left.
  template <class Item>
  [[nodiscard]] std::span<Item> renumber(std::size_t piece, std::span<Item> items) const {
    if (items.empty() || is_identity(piece)) return items;
    auto next = std::ranges::lower_bound(removed_, starts_[piece] + items.front().document);
    std::size_t kept = 0;
    for (Item item : items) {
      const std::size_t row = starts_[piece] + item.document;
      if (next != removed_.end() && *next < row) next = std::lower_bound(next, removed_.end(), row);
      if (next != removed_.end() && *next == row) continue;
      item.document = static_cast<decltype(item.document)>(row - static_cast<std::size_t>(next - removed_.begin()));
      items[kept++] = item;
    }
    return items.first(kept);
  }

  /// Adds a piece's value of each of its documents.
  template <class T>
  void append_values(std::size_t piece, std::span<const T> by_row, std::vector<T>& by_document) const {
    auto next = std::ranges::lower_bound(removed_, starts_[piece]);
    for (std::size_t row = 0; row < by_row.size(); ++next) {
      const std::size_t end = next == removed_.end() ? by_row.size() : std::min(*next - starts_[piece], by_row.size());
      std::ranges::copy(by_row.subspan(row, end - row), std::back_inserter(by_document));
      if (end == by_row.size()) break;
      row = end + 1;
    }
  }

  void add_piece(std::size_t rows) { starts_.push_back(starts_.back() + rows); }
  void keep_pieces(std::size_t count);
  /// By their ascending numbers. Those past the end are in no piece yet.
  void remove(std::span<const std::size_t> documents);

  /// The pieces from this one on should be rewritten as one; pieces() if none need be. That keeps each piece under an
  /// eighth of the one before, and under an eighth of its rows removed. So a million documents have at most seven
  /// pieces, and a document that comes alone is rewritten about four times for each.
  [[nodiscard]] std::size_t first_to_merge() const;

 private:
  [[nodiscard]] std::size_t documents_before(std::size_t row) const {
    return row - static_cast<std::size_t>(std::ranges::lower_bound(removed_, row) - removed_.begin());
  }
  [[nodiscard]] std::size_t row_of(std::size_t document) const;

  std::vector<std::size_t> starts_{0};  // of each piece, and the end
  std::vector<std::size_t> removed_;    // ascending, and counted through all the pieces
};

}  // namespace topicsmith
