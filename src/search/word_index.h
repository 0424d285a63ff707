#pragma once

#include <filesystem>

#include "topicsmith/base/key_index.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/literals.h"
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

/// The documents of every token of a corpus, however rare, compressed and mapped from disk.
/// The corpus and the vocabulary must outlive it.
class WordIndex {
 public:
  WordIndex(const std::filesystem::path& folder, const Corpus& corpus, const Vocabulary& vocabulary);

  /// It holds `held` postings in memory at a time, and reads the corpus once for each such part.
  static void write(const std::filesystem::path& folder, const Corpus& corpus, const Vocabulary& vocabulary,
                    const Context& context, std::size_t held = std::size_t{1} << 26);

  [[nodiscard]] const WordWeights& weights() const { return weights_; }
  [[nodiscard]] const ByWordModel& document(std::size_t number) const { return documents_[number]; }
  [[nodiscard]] PostingReader postings(TokenId token) const;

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
  [[nodiscard]] std::uint64_t df(TokenId token) const { return weights_.vocabulary()[token].df; }

  const Corpus& corpus_;
  WordWeights weights_;
  ListColumn<char> postings_;
  Column<ByWordModel> bounds_;
  Column<ByWordModel> document_file_;
  std::span<const ByWordModel> documents_;
};

}  // namespace topicsmith
