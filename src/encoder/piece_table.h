#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "topicsmith/base/string_table.h"

namespace topicsmith {

/// A model's pieces of words, and their ids.
class PieceTable {
 public:
  struct Match {
    std::uint32_t id;
    std::size_t length;
  };

  /// A piece that is there already keeps its id.
  void add(std::string_view piece, std::uint32_t id) {
    if (piece.empty() || ids_.find(piece)) return;
    ids_.add(piece, id);
    std::size_t& longest = longest_[static_cast<unsigned char>(piece[0])];
    longest = std::max(longest, piece.size());
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view piece) const { return ids_.find(piece); }

  /// No piece that starts this text, which is not empty, has more bytes.
  [[nodiscard]] std::size_t reach(std::string_view text) const {
    return std::min(text.size(), longest_[static_cast<unsigned char>(text[0])]);
  }

  [[nodiscard]] std::optional<Match> longest_prefix(std::string_view text) const {
    for (std::size_t length = reach(text); length > 0; --length) {
      if (const auto id = find(text.substr(0, length))) return Match{*id, length};
    }
    return std::nullopt;
  }

 private:
  StringTable ids_;
  std::array<std::size_t, 256> longest_{};  // by the first byte
};

}  // namespace topicsmith
