#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "topicsmith/base/sparse.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Consecutive documents as EM reads them.
struct Block {
  Block(std::size_t first, SparseMatrix weighted_counts);

  std::size_t first_document;
  SparseMatrix counts;  // documents × dictionary rows: λ n_dw
  ColumnIndex by_token;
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
  /// One block, from counts that are already weighted.
  explicit Collection(SparseMatrix counts);

  [[nodiscard]] std::size_t size() const { return blocks_.empty() ? 0 : blocks_.back().end; }
  void for_each_block(const Context& context, FunctionRef<void(const Block&)> visit) const;

 private:
  [[nodiscard]] SparseMatrix read(Range documents, const Context& context) const;

  const Corpus* corpus_ = nullptr;
  const Dictionary* dictionary_ = nullptr;
  std::vector<std::optional<TokenId>> rows_;  // by the corpus's token id
  std::vector<Range> blocks_;
  std::vector<Block> cached_;  // the first blocks
};

}  // namespace topicsmith
