#include "topicsmith/model/collection.h"

#include <utility>

#include "topicsmith/corpus/encoder.h"

namespace topicsmith {

Block::Block(std::size_t first, SparseMatrix weighted_counts)
    : first_document(first), counts(std::move(weighted_counts)), by_token(index_columns(counts)) {}

Collection::Collection(const Corpus& corpus, const Vocabulary& vocabulary, const Dictionary& dictionary,
                       const Context& context, const BlockLimits& limits)
    : corpus_(&corpus), dictionary_(&dictionary), rows_(dictionary.rows_of(vocabulary)) {
  constexpr std::size_t kBytesPerCell = 16;
  std::size_t bytes = 0;
  while (size() < corpus.size()) {
    context.report("Counting", ratio(size(), corpus.size()));
    Range block{size(), size()};
    for (std::size_t cells = 0; block.end < corpus.size() && block.size() < limits.documents && cells < limits.cells;) {
      cells += corpus[block.end++].counts().size();
    }
    blocks_.push_back(block);
    if (bytes >= limits.cached_bytes) continue;
    bytes += cached_.emplace_back(block.begin, read(block, context)).counts.values.size() * kBytesPerCell;
  }
}

Collection::Collection(SparseMatrix counts) : blocks_{{0, counts.rows()}} {
  cached_.emplace_back(0, std::move(counts));
}

void Collection::for_each_block(const Context& context, FunctionRef<void(const Block&)> visit) const {
  for (const Block& block : cached_) visit(block);
  for (std::size_t i = cached_.size(); i < blocks_.size(); ++i) {
    visit(Block(blocks_[i].begin, read(blocks_[i], context)));
  }
}

SparseMatrix Collection::read(Range documents, const Context& context) const {
  constexpr std::size_t kGrain = 256;
  std::vector<SparseMatrix> pieces((documents.size() + kGrain - 1) / kGrain);
  parallel_for(context, documents, kGrain, [&](Range piece) {
    std::vector<TokenCount> cells;
    for (std::size_t document = piece.begin; document < piece.end; ++document) {
      cells.clear();
      for (const TokenCount& cell : (*corpus_)[document].counts()) {
        if (const auto row = rows_[cell.token]) cells.push_back({*row, cell.count});
      }
      add_document(cells, *dictionary_, pieces[(piece.begin - documents.begin) / kGrain]);
    }
  });
  return stack_rows(pieces);
}

}  // namespace topicsmith
