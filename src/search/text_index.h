#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "topicsmith/search/index_pieces.h"
#include "topicsmith/search/place_piece.h"

namespace topicsmith {

/// Every word of the documents' texts, with its places. Many threads may use it.
class TextIndex {
 public:
  using Pieces = std::vector<std::shared_ptr<const PlacePiece>>;

  TextIndex(Pieces pieces, RowMap rows) : pieces_(std::move(pieces)), rows_(std::move(rows)) {}

  [[nodiscard]] std::size_t documents() const { return rows_.size(); }
  /// They also hold the words of removed documents.
  [[nodiscard]] const Pieces& pieces() const { return pieces_; }

  /// Exact for a rare word; a common one's may count removed documents too.
  [[nodiscard]] std::uint64_t occurrences(const WordPattern& word) const;

  /// The documents that have it, each with how often; of all, or of those `within` a set.
  [[nodiscard]] std::vector<Posting> find(const WordingPattern& pattern, const Context& context,
                                          const DocumentSet* within = nullptr) const;

 private:
  Pieces pieces_;
  RowMap rows_;
};

/// Most commands, and most queries, need no index of the text. So it is opened when the first does, or made in memory
/// if none is stored. The corpus must outlive it, and many threads may use it.
class LazyTextIndex {
 public:
  LazyTextIndex(const IndexPieces& stored, const Corpus& corpus);

  [[nodiscard]] bool is_stored() const { return !files_.empty(); }
  [[nodiscard]] const TextIndex& get(const Context& context) const;

 private:
  const Corpus& corpus_;
  std::vector<PlacePiece::Files> files_;  // mapped at once, so that they outlast a prune
  RowMap rows_;
  mutable std::mutex mutex_;
  mutable std::optional<TextIndex> index_;
};

}  // namespace topicsmith
