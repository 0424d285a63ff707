#pragma once

#include <filesystem>
#include <optional>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/postings.h"
#include "topicsmith/search/word_weights.h"

namespace topicsmith {

/// The stored postings of some documents' tokens.
class PostingPiece {
 public:
  explicit PostingPiece(const std::filesystem::path& folder);

  /// `weights` are those of the whole corpus. It holds `held` postings in memory at a time, and reads the documents
  /// once for each such part.
  static void write(const std::filesystem::path& folder, const Corpus& documents, const WordWeights& weights,
                    const Context& context, std::size_t held = std::size_t{1} << 26);

  /// Format 1 takes its documents' number and mean length from the corpus, so no other piece can follow it.
  [[nodiscard]] static bool can_be_extended(const std::filesystem::path& folder);

  [[nodiscard]] PostingReader postings(TokenId token, const Vocabulary& vocabulary) const;
  /// By row, without the phrases.
  [[nodiscard]] std::span<const float> lengths() const { return lengths_.value().all(); }

  // These two were true when it was written, if it was the only piece.
  [[nodiscard]] std::span<const ByWordModel> documents() const { return documents_.all(); }
  [[nodiscard]] const ByWordModel& bound(TokenId token) const { return bounds_[row_of(token).value()]; }

 private:
  struct Listed {
    TokenId token;
    std::uint32_t df;
  };

  [[nodiscard]] std::optional<std::size_t> row_of(TokenId token) const;

  ListColumn<char> postings_;
  Column<ByWordModel> bounds_;
  Column<ByWordModel> documents_;
  std::optional<Column<Listed>> tokens_;  // in format 1, a token's row is its id
  std::optional<Column<float>> lengths_;
};

}  // namespace topicsmith
