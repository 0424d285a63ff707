#include "topicsmith/model/collection.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "topicsmith/base/transfer.h"
#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

namespace {

void transfer_block(const Transfer& transfer, Block& block) {
  transfer(block.first_document);
  for (SparseMatrix* matrix : {&block.counts.tokens, &block.counts.transactions, &block.counts.members}) {
    transfer(matrix->offsets);
    transfer(matrix->columns);
    transfer(matrix->values);
  }
  transfer(block.by_token.columns);
  transfer(block.by_token.offsets);
  transfer(block.by_token.entries);
}

}  // namespace

Block::Block(std::size_t first, Counts weighted)
    : first_document(first), counts(std::move(weighted)), by_token(index_columns(counts.tokens)) {}

Collection::Collection(const Corpus& corpus, const Vocabulary& vocabulary, const Dictionary& dictionary,
                       const Context& context, const BlockLimits& limits)
    : corpus_(&corpus),
      dictionary_(dictionary),
      transaction_types_(vocabulary.transaction_types().begin(), vocabulary.transaction_types().end()),
      rows_(dictionary, vocabulary),
      hashes_(dictionary.weighting().boilerplate ? hash_tokens(vocabulary) : std::vector<TokenHash>()) {
  constexpr std::size_t kCellsPerMember = 16;  // a transaction needs a whole row of Φ for itself
  cut_blocks(
      [&](std::size_t number) {
        const Document document = corpus[number];
        return document.cell_count() + kCellsPerMember * document.members().size() +
               (dictionary.weighting().landmarks ? Landmarks::kNearest * document.vectors().size() : 0);
      },
      limits, context);
}

Collection::Collection(LooseDocuments documents, const Dictionary& dictionary, const Context& context,
                       const BlockLimits& limits)
    : loose_(std::move(documents)), dictionary_(dictionary) {
  if (!loose_.count) cut_blocks(loose_.cells, limits, context);
}

Collection Collection::sample(std::vector<std::size_t> documents, const Context& context) const {
  const auto cells = static_cast<std::size_t>(cells_in(dictionary_, {0, dictionary_.size()}));
  LooseDocuments chosen{.size = documents.size(), .cells = [usual = 1 + cells / size()](std::size_t) { return usual; }};
  chosen.read = [this, documents = std::move(documents), context](std::span<const std::size_t> places) {
    std::vector<std::size_t> numbers;
    for (const std::size_t place : places) numbers.push_back(documents[place]);
    return read(numbers, context);
  };
  BlockLimits limits = limits_;
  limits.cached_bytes /= 4;
  Collection part(std::move(chosen), dictionary_, context.silent(), limits);
  part.is_sample_ = true;
  return part;
}

const Corpus& Collection::corpus() const {
  if (corpus_ == nullptr)
    throw UsageError("that start or regulariser needs the order of the words, which only a workspace keeps");
  return *corpus_;
}

void Collection::cut_blocks(FunctionRef<std::size_t(std::size_t)> cells_of, const BlockLimits& limits,
                            const Context& context) {
  constexpr std::size_t kBytesPerCell = 16;
  limits_ = limits;
  std::size_t bytes = 0;
  for (Range block; block.end < size(); block.begin = block.end) {
    context.report("Counting", ratio(block.begin, size()));
    std::size_t cells = 0;
    while (block.end < size() && block.size() < limits.documents && cells < limits.cells)
      cells += cells_of(block.end++);
    blocks_.push_back(block);
    bytes += cells * kBytesPerCell;
    if (bytes <= limits.cached_bytes) {
      cached_.push_back(read_block(block, context));
    } else if (!limits.spill_folder.empty()) {
      if (!spilled_) spilled_ = std::make_unique<Scratch>(limits.spill_folder);
      spilled_at_.push_back(spilled_->size());
      Block spilled = read_block(block, context);
      const auto write = [&](std::span<char> piece) { spilled_->append({piece.data(), piece.size()}); };
      transfer_block(Transfer(write), spilled);
    }
  }
}

const Block& Collection::block_at(std::size_t index, Block& spare, const Context& context) const {
  if (index < cached_.size()) return cached_[index];
  if (!spilled_) return spare = read_block(blocks_[index], context);
  std::uint64_t offset = spilled_at_[index - cached_.size()];
  const auto read = [&](std::span<char> piece) { spilled_->read(std::exchange(offset, offset + piece.size()), piece); };
  transfer_block(Transfer(read), spare);
  return spare;
}

void Collection::for_each_block(const Context& context, FunctionRef<void(const Block&)> visit) const {
  Block spare;
  for (std::size_t index = 0; index < blocks_.size(); ++index) visit(block_at(index, spare, context));
}

void Collection::visit_block(std::size_t index, const Context& context, FunctionRef<void(const Block&)> visit) const {
  Block spare;
  visit(block_at(index, spare, context));
}

void Collection::drop_weights(const Context& context) {
  weighted_ = false;
  const auto is_weighted = [&](std::size_t document) { return corpus().weight(document).factor != 1; };
  if (std::ranges::any_of(std::views::iota(std::size_t{0}, size()), is_weighted)) spilled_.reset();
  for (Block& block : cached_) {
    std::vector<std::size_t> documents;
    std::ranges::copy_if(std::views::iota(block.first_document, block.first_document + block.size()),
                         std::back_inserter(documents), is_weighted);
    const SparseMatrix full = read(documents, context).tokens;
    SparseMatrix& tokens = block.counts.tokens;
    for (std::size_t row = 0; row < documents.size(); ++row) {
      std::ranges::copy(
          std::span(full.values).subspan(full.offsets[row], full.cells(row).size()),
          std::span(tokens.values).subspan(tokens.offsets[documents[row] - block.first_document]).begin());
    }
  }
}

std::vector<double> Collection::masses(const Context& context) const {
  std::vector<double> sums(dictionary_.modality_count());
  for_each_block(context, [&](const Block& block) {
    const auto& [tokens, transactions, members] = block.counts;
    for (std::size_t cell = 0; cell < tokens.values.size(); ++cell) {
      sums[dictionary_.tokens()[tokens.columns[cell]].modality] += tokens.values[cell];
    }
    for (std::size_t x = 0; x < members.rows(); ++x) {
      for (std::size_t cell = members.offsets[x]; cell < members.offsets[x + 1]; ++cell) {
        sums[dictionary_.tokens()[members.columns[cell]].modality] += transactions.values[x];
      }
    }
  });
  return sums;
}

Block Collection::read_block(Range documents, const Context& context) const {
  std::vector<std::size_t> numbers(documents.size());
  std::iota(numbers.begin(), numbers.end(), documents.begin);
  return {documents.begin, read(numbers, context)};
}

Counts Collection::read(std::span<const std::size_t> documents, const Context& context) const {
  if (corpus_ == nullptr) return loose_.read(documents);
  constexpr std::size_t kPieceSize = 64;
  std::vector<Counts> pieces((documents.size() + kPieceSize - 1) / kPieceSize);
  parallel_for(context, {0, documents.size()}, kPieceSize, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      append(documents[i], pieces[piece.begin / kPieceSize]);
    }
  });
  if (documents.size() > kPieceSize) corpus_->release_counts();
  return stack_documents(std::move(pieces));
}

void Collection::append(std::size_t number, Counts& counts) const {
  const Document document = (*corpus_)[number];
  for (std::span<const Member> rest = document.members(); !rest.empty(); rest = rest.subspan(rest[0].size)) {
    std::vector<TokenId> rows;
    for (const Member& member : rest.first(rest[0].size)) {
      if (const auto row = rows_[member.token]) rows.push_back(*row);
    }
    counts.add_transaction(rows, dictionary_.weigh_transaction(transaction_types_[rest[0].type], rest[0].count));
  }
  std::vector<TokenCount> cells;
  document.plain_counts(cells);
  std::erase_if(cells, [&](TokenCount cell) { return !rows_[cell.token]; });
  if (const auto& boilerplate = dictionary_.weighting().boilerplate)
    boilerplate->discount(Wording::of(document, hashes_), hashes_, cells);
  for (TokenCount& cell : cells) cell.token = *rows_[cell.token];
  dictionary_.count_vectors(document.vectors(), cells);
  const std::size_t first = counts.tokens.values.size();
  counts.end_document(cells, dictionary_);
  const float factor = weighted_ ? corpus_->weight(number).factor : 1;
  for (float& value : std::span(counts.tokens.values).subspan(first)) value *= factor;
}

std::vector<TokenId> Collection::sequence(std::size_t document) const {
  std::vector<TokenId> rows;
  for (const TokenId token : corpus()[document].sequence()) {
    if (const auto row = rows_[token]; row && dictionary_.rows(0).contains(*row)) rows.push_back(*row);
  }
  return rows;
}

}  // namespace topicsmith
