#include "topicsmith/corpus/counts.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

void Counts::add_transaction(std::span<const TokenId> rows, float weight) {
  if (rows.empty() || weight == 0) return;
  transactions.add(0, weight);
  for (const TokenId row : rows) members.add(row, 1);
  members.end_row();
}

void Counts::end_document(std::span<TokenCount> cells, const Dictionary& dictionary) {
  std::ranges::sort(cells, {}, &TokenCount::token);
  for (const TokenCount& cell : cells) {
    if (const float weight = dictionary.weigh(cell.token, cell.count); weight > 0) tokens.add(cell.token, weight);
  }
  tokens.end_row();
  transactions.end_row();
}

Counts without_transactions(SparseMatrix tokens) {
  SparseMatrix none{.offsets = std::vector<std::size_t>(tokens.offsets.size())};
  return {std::move(tokens), std::move(none)};
}

Counts weigh_rows(const SparseMatrix& counts, std::span<const std::size_t> documents,
                  std::span<const std::optional<TokenId>> rows, const Dictionary& dictionary) {
  Counts weighted;
  std::vector<TokenCount> cells;
  for (const std::size_t document : documents) {
    cells.clear();
    for (std::size_t cell = counts.offsets[document]; cell < counts.offsets[document + 1]; ++cell) {
      if (const auto row = rows[counts.columns[cell]]) cells.push_back({*row, counts.values[cell]});
    }
    weighted.end_document(cells, dictionary);
  }
  return weighted;
}

Counts stack_documents(std::vector<Counts> pieces) {
  const auto stack = [&](SparseMatrix Counts::* part) {
    std::vector<SparseMatrix> matrices;
    for (Counts& piece : pieces) matrices.push_back(std::move(piece.*part));
    return stack_rows(matrices);
  };
  return {stack(&Counts::tokens), stack(&Counts::transactions), stack(&Counts::members)};
}

}  // namespace topicsmith
