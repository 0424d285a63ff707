#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// Writes documents as other tools read them, with some of a corpus's tokens, each by its written form.
class CorpusWriter {
 public:
  /// `kept` lists tokens by modality. The vocabulary must outlive it.
  CorpusWriter(const Vocabulary& vocabulary, std::span<const std::vector<TokenId>> kept);

  /// Tokens stay in the order of the text where each counts once. Otherwise they are written with their counts.
  [[nodiscard]] std::string vowpal_wabbit_line(const Document& document) const;

  /// Words are numbered from 1 in the order of `uci_vocabulary`, and `number` is the document's.
  [[nodiscard]] std::string uci_lines(const Document& document, std::size_t number) const;
  [[nodiscard]] std::string uci_header(const Corpus& corpus) const;
  [[nodiscard]] std::string uci_vocabulary() const;

 private:
  [[nodiscard]] std::vector<TokenCount> kept_counts(const Document& document) const;

  const Vocabulary& vocabulary_;
  std::vector<TokenId> kept_;
  std::vector<std::uint32_t> numbers_;  // by token: its place in kept_ from 1, or 0
};

}  // namespace topicsmith
