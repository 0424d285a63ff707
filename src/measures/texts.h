#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/token_reader.h"

namespace topicsmith {

/// The numbers of the documents that a model is judged on: all, or a sample of a large corpus.
std::vector<std::size_t> judged_documents(std::size_t documents);

/// Documents as rows of a model's main modality. The corpus must outlive it.
class Texts {
 public:
  /// `rows` gives the model's row of each of the vocabulary's tokens.
  Texts(const Corpus& corpus, const Vocabulary& vocabulary, const std::vector<std::optional<TokenId>>& rows,
        std::size_t words, bool prose);

  /// For the corpus that the dictionary was chosen from.
  Texts(const Corpus& corpus, const Vocabulary& vocabulary, const Dictionary& dictionary, bool prose)
      : Texts(corpus, vocabulary, dictionary.rows_of(vocabulary), dictionary.rows(0).size(), prose) {}

  /// A document that no corpus holds.
  struct Loose {
    std::vector<TokenId> sequence;
    std::vector<TokenCount> counts;
  };
  Texts(std::vector<Loose> documents, bool has_order) : loose_(std::move(documents)), has_order_(has_order) {}

  [[nodiscard]] std::size_t size() const { return corpus_ != nullptr ? corpus_->size() : loose_.size(); }
  /// False for bags of words.
  [[nodiscard]] bool has_order() const { return has_order_; }
  /// In the order of the text, if it has one. A word that the model lacks keeps its place, as kUnknownToken.
  void sequence(std::size_t document, std::vector<TokenId>& rows) const;
  /// Lets `add` put each document's terms into `width` sums, in parallel. It may change the sequence that it gets.
  [[nodiscard]] std::vector<double> sum(
      std::size_t width, const Context& context,
      FunctionRef<void(std::vector<TokenId>& sequence, std::span<double> sums)> add) const;
  /// Unweighted, by row.
  [[nodiscard]] std::vector<TokenCount> counts(std::size_t document) const;
  /// How many of the documents have the same words as one of `other`, which has the same rows. Empty ones do not count.
  [[nodiscard]] std::size_t count_also_in(const Texts& other) const;

 private:
  const Corpus* corpus_ = nullptr;
  std::vector<Loose> loose_;
  std::vector<std::optional<TokenId>> rows_;  // nothing for a token of another modality
  bool has_order_ = false;
};

}  // namespace topicsmith
