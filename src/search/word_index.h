#pragma once

#include <atomic>
#include <filesystem>

#include "topicsmith/base/key_index.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/index_pieces.h"
#include "topicsmith/search/literals.h"
#include "topicsmith/search/posting_piece.h"
#include "topicsmith/search/postings.h"
#include "topicsmith/search/ranking.h"
#include "topicsmith/search/word_weights.h"

namespace topicsmith {

/// A query's weights, ready to be matched with documents' own counts.
class WeightedTerms {
 public:
  explicit WeightedTerms(std::span<const TokenCount> weights);

  [[nodiscard]] float operator[](TokenId token) const {
    const auto found = index_.find(token);
    return found ? weights_[*found] : 0;
  }
  [[nodiscard]] double score(WordModel model, std::span<const TokenCount> counts, const ByWordModel& document) const;

 private:
  KeyIndex index_;
  std::vector<float> weights_;
};

/// A token's postings in all the pieces of an index, which must outlive it.
class TokenPostings {
 public:
  TokenPostings() = default;
  TokenPostings(std::span<const PostingPiece> pieces, const RowMap& rows, const Vocabulary& vocabulary, TokenId token)
      : pieces_(pieces), rows_(&rows), vocabulary_(&vocabulary), token_(token) {}

  /// The next block, valid until the next call; empty at the end.
  std::span<const Posting> next();

 private:
  std::span<const PostingPiece> pieces_;
  const RowMap* rows_ = nullptr;
  const Vocabulary* vocabulary_ = nullptr;
  TokenId token_ = 0;
  std::size_t next_piece_ = 0;
  PostingReader reader_;
};

/// The documents of every token of a corpus, however rare, compressed and mapped from disk.
/// The corpus and the vocabulary must outlive it.
class WordIndex {
 public:
  WordIndex(const IndexPieces& stored, const Corpus& corpus, const Vocabulary& vocabulary);

  [[nodiscard]] const WordWeights& weights() const { return weights_; }
  /// As one import of the corpus would have it.
  [[nodiscard]] ByWordModel document(std::size_t number) const;
  [[nodiscard]] TokenPostings postings(TokenId token) const { return {pieces_, rows_, weights_.vocabulary(), token}; }

  /// Exactly the best `count` of the documents that share a token with the query. Terms are taken by their largest
  /// possible contribution, and once the rest cannot lift a new document into the best (MaxScore), the few that are
  /// still in reach are scored from their own counts. Literals always score as in BM25.
  [[nodiscard]] std::vector<ScoredDocument> best(WordModel model, std::span<const TokenCount> weights,
                                                 std::size_t count, const DocumentSet& open, const Context& context,
                                                 std::span<const Literal> literals = {}) const;

  /// An estimate of that from the weightiest terms that have `budget` postings together.
  [[nodiscard]] std::vector<ScoredDocument> likely_best(WordModel model, std::span<const TokenCount> weights,
                                                        std::size_t count, std::uint64_t budget,
                                                        const DocumentSet& open, const Context& context,
                                                        std::span<const Literal> literals = {}) const;

 private:
  class Accumulator;

  /// The exact best, if so few documents are open that to read them costs less than to read that many postings.
  [[nodiscard]] std::optional<std::vector<ScoredDocument>> score_few(WordModel model,
                                                                     std::span<const TokenCount> weights,
                                                                     std::span<const Literal> literals,
                                                                     std::size_t count, std::uint64_t postings,
                                                                     const DocumentSet& open) const;
  /// Scores them from their own counts, and keeps the best of those that share anything.
  void rescore(WordModel model, std::span<const TokenCount> weights, std::span<const Literal> literals,
               std::size_t count, std::vector<ScoredDocument>& found) const;
  /// On what a token can add to a score, for a weight of 1.
  [[nodiscard]] double bound(WordModel model, TokenId token) const;
  [[nodiscard]] std::uint64_t df(TokenId token) const { return weights_.vocabulary().stats(token).df; }

  const Corpus& corpus_;
  WordWeights weights_;
  std::vector<PostingPiece> pieces_;
  RowMap rows_;
  std::span<const ByWordModel> documents_;
  // Every change of the corpus changes every norm a little. Then the stored ones serve to find candidates, and a
  // document's true one is worked out when it is first asked for.
  std::vector<ByWordModel> estimates_;
  mutable std::vector<std::atomic<float>> norms_;
};

}  // namespace topicsmith
