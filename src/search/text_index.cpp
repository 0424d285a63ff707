#include "topicsmith/search/text_index.h"

namespace topicsmith {

std::uint64_t TextIndex::occurrences(const WordPattern& word) const {
  constexpr std::uint64_t kRare = 1000;
  std::uint64_t total = 0;
  for (const auto& piece : pieces_) total += piece->occurrences(piece->words_of(word));
  if (!rows_.has_removed() || total > kRare) return total;
  total = 0;
  for (const Posting& posting : find({word}, {})) total += static_cast<std::uint64_t>(posting.value);
  return total;
}

std::vector<Posting> TextIndex::find(const WordingPattern& pattern, const Context& context,
                                     const DocumentSet* within) const {
  std::vector<Posting> found;
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
    std::vector<Posting> own = pieces_[piece]->find(pattern, context, rows_.is_identity(piece) ? within : nullptr);
    for (const Posting& posting : rows_.renumber(piece, std::span(own))) {
      if (within == nullptr || within->contains(posting.document)) found.push_back(posting);
    }
  }
  return found;
}

LazyTextIndex::LazyTextIndex(const IndexPieces& stored, const Corpus& corpus) : corpus_(corpus), rows_(stored.rows) {
  for (const std::filesystem::path& folder : stored.folders) {
    if (PlacePiece::is_in(folder)) files_.emplace_back(folder);
  }
}

const TextIndex& LazyTextIndex::get(const Context& context) const {
  std::unique_lock lock(mutex_);
  if (index_) return *index_;
  // Not under the lock: while this thread waits for its parallel loop, it may be given another query to run.
  lock.unlock();
  TextIndex::Pieces pieces;
  for (const PlacePiece::Files& files : files_) pieces.push_back(std::make_shared<const PlacePiece>(files));
  if (pieces.empty()) pieces.push_back(std::make_shared<const PlacePiece>(corpus_, context));
  lock.lock();
  return index_ ? *index_ : index_.emplace(std::move(pieces), rows_);
}

}  // namespace topicsmith
