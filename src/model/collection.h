#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/counts.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Consecutive documents as EM reads them.
struct Block {
  Block(std::size_t first, Counts weighted);

  [[nodiscard]] std::size_t size() const { return counts.tokens.rows(); }

  std::size_t first_document;
  Counts counts;
  ColumnIndex by_token;  // of counts.tokens
};

struct BlockLimits {
  std::size_t documents = std::size_t{1} << 15;
  std::size_t cells = std::size_t{1} << 22;
  std::size_t cached_bytes = std::size_t{2} << 30;  // blocks past this are rebuilt from the corpus at each pass
};

/// A corpus's counts in a dictionary's terms, in blocks that depend on the corpus alone.
class Collection {
 public:
  /// The corpus and the dictionary must outlive it.
  Collection(const Corpus& corpus, const Vocabulary& vocabulary, const Dictionary& dictionary, const Context& context,
             const BlockLimits& limits = {});

  [[nodiscard]] std::size_t size() const { return blocks_.empty() ? 0 : blocks_.back().end; }
  void for_each_block(const Context& context, FunctionRef<void(const Block&)> visit) const;

  [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
  void visit_block(std::size_t index, const Context& context, FunctionRef<void(const Block&)> visit) const;

  [[nodiscard]] const Corpus& corpus() const { return corpus_; }
  [[nodiscard]] const Dictionary& dictionary() const { return dictionary_; }
  /// The sum of each modality's weighted counts, in transactions too.
  [[nodiscard]] std::vector<double> masses(const Context& context) const;
  /// The counts of any documents.
  [[nodiscard]] Counts read(std::span<const std::size_t> documents, const Context& context) const;
  /// The dictionary rows of a document's main modality, in the order of its text.
  [[nodiscard]] std::vector<TokenId> sequence(std::size_t document) const;

 private:
  [[nodiscard]] Block read_block(Range documents, const Context& context) const;
  void append(const Document& document, Counts& counts) const;

  const Corpus& corpus_;
  const Dictionary& dictionary_;
  std::vector<std::string> transaction_types_;
  std::vector<std::optional<TokenId>> rows_;  // by the corpus's token id
  std::vector<Range> blocks_;
  std::vector<Block> cached_;  // the first blocks
};

}  // namespace topicsmith
