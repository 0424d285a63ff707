#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "topicsmith/base/scratch.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/counts.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/token_rows.h"
#include "topicsmith/corpus/wording.h"

namespace topicsmith {

/// Consecutive documents as EM reads them.
struct Block {
  Block() = default;
  Block(std::size_t first, Counts weighted);

  [[nodiscard]] std::size_t size() const { return counts.tokens.rows(); }

  std::size_t first_document = 0;
  Counts counts;
  ColumnIndex by_token;  // of counts.tokens
};

struct BlockLimits {
  std::size_t documents = std::size_t{1} << 15;
  std::size_t cells = std::size_t{1} << 22;
  std::size_t cached_bytes = std::size_t{1} << 30;  // beyond this, the system caches a file of blocks as well
  std::filesystem::path
      spill_folder;  // for the blocks past that; with none, they are rebuilt from the corpus at each pass
};

struct ClusterCounts;
struct ClusterStep;

/// Documents that no corpus holds, and so have no order of words.
struct LooseDocuments {
  std::size_t size = 0;
  std::function<Counts(std::span<const std::size_t> documents)> read;
  std::function<std::size_t(std::size_t document)> cells;
  /// For documents that are elsewhere, in place of `cells`: the E-step of them all.
  std::function<ClusterCounts(const ClusterStep&)> count;
};

/// A corpus's counts in a dictionary's terms, less its boilerplate and times the documents' weights, in blocks that
/// depend on the corpus alone.
class Collection {
 public:
  /// The corpus and the dictionary must outlive it.
  Collection(const Corpus& corpus, const Vocabulary& vocabulary, const Dictionary& dictionary, const Context& context,
             const BlockLimits& limits = {});

  Collection(LooseDocuments documents, const Dictionary& dictionary, const Context& context,
             const BlockLimits& limits = {});

  [[nodiscard]] std::size_t size() const { return corpus_ != nullptr ? corpus_->size() : loose_.size; }
  void for_each_block(const Context& context, FunctionRef<void(const Block&)> visit) const;

  /// Some of the documents, numbered anew and with no order of words. This collection must outlive it.
  [[nodiscard]] Collection sample(std::vector<std::size_t> documents, const Context& context) const;
  /// Then the dictionary's counts are of more documents than these.
  [[nodiscard]] bool is_sample() const { return is_sample_; }

  /// From now on each document counts in full, as an index needs.
  void drop_weights(const Context& context);

  [[nodiscard]] std::size_t block_count() const { return blocks_.size(); }
  void visit_block(std::size_t index, const Context& context, FunctionRef<void(const Block&)> visit) const;

  /// Throws a UsageError for loose documents.
  [[nodiscard]] const Corpus& corpus() const;
  [[nodiscard]] bool has_corpus() const { return corpus_ != nullptr; }
  [[nodiscard]] bool has_transactions() const { return !transaction_types_.empty(); }
  [[nodiscard]] const LooseDocuments& loose() const { return loose_; }
  [[nodiscard]] const Dictionary& dictionary() const { return dictionary_; }
  /// The sum of each modality's weighted counts, in transactions too.
  [[nodiscard]] std::vector<double> masses(const Context& context) const;
  /// The counts of any documents.
  [[nodiscard]] Counts read(std::span<const std::size_t> documents, const Context& context) const;
  /// The dictionary rows of a document's main modality, in the order of its text.
  [[nodiscard]] std::vector<TokenId> sequence(std::size_t document) const;

 private:
  void cut_blocks(FunctionRef<std::size_t(std::size_t document)> cells_of, const BlockLimits& limits,
                  const Context& context);
  /// The block, which may be put in `spare`.
  const Block& block_at(std::size_t index, Block& spare, const Context& context) const;
  [[nodiscard]] Block read_block(Range documents, const Context& context) const;
  void append(std::size_t number, Counts& counts) const;

  const Corpus* corpus_ = nullptr;
  bool weighted_ = true;
  bool is_sample_ = false;
  BlockLimits limits_;
  LooseDocuments loose_;
  const Dictionary& dictionary_;
  std::vector<std::string> transaction_types_;
  TokenRows rows_;                 // by the corpus's token id
  std::vector<TokenHash> hashes_;  // likewise, if there is boilerplate
  std::vector<Range> blocks_;
  std::vector<Block> cached_;         // the first blocks
  std::unique_ptr<Scratch> spilled_;  // the others
  std::vector<std::uint64_t> spilled_at_;
};

}  // namespace topicsmith
