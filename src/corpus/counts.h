#pragma once

#include <span>

#include "topicsmith/base/sparse.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/segment.h"

namespace topicsmith {

/// Documents in a dictionary's terms, with their weights applied.
struct Counts {
  SparseMatrix tokens;        // documents × dictionary rows: λ n_dw
  SparseMatrix transactions;  // by document: κ n_dx, with no meaning in the columns
  SparseMatrix members;       // one row for each of those cells: its dictionary rows, with no meaning in the values

  /// Adds a transaction to the next document, unless it has no members or no weight.
  void add_transaction(std::span<const TokenId> rows, float weight);
  /// `cells` hold distinct dictionary rows. They are put in order, so that a stored and a new text are summed alike.
  void end_document(std::span<TokenCount> cells, const Dictionary& dictionary);
};

/// Plain counts that are already weighted.
Counts without_transactions(SparseMatrix tokens);

/// Some rows of plain counts, whose columns have these dictionary rows.
Counts weigh_rows(const SparseMatrix& counts, std::span<const std::size_t> documents,
                  std::span<const std::optional<TokenId>> rows, const Dictionary& dictionary);

Counts stack_documents(std::vector<Counts> pieces);

}  // namespace topicsmith
