#pragma once

#include "topicsmith/corpus/counts.h"

// Walks over one document's counts, in which a member of a transaction counts as if it stood alone. So a row may come
// more than once.
namespace topicsmith {

/// Calls `visit(row, κ n_dx)` for each member of each of its transactions.
void for_each_member_count(const Counts& counts, std::size_t document, const auto& visit) {
  const Range own = counts.transactions.cells(document);
  for (std::size_t x = own.begin; x < own.end; ++x) {
    for (std::size_t cell = counts.members.offsets[x]; cell < counts.members.offsets[x + 1]; ++cell)
      visit(counts.members.columns[cell], counts.transactions.values[x]);
  }
}

/// Calls `visit(row, weighted count)` for its plain tokens, and then for those members.
void for_each_count(const Counts& counts, std::size_t document, const auto& visit) {
  const Range own = counts.tokens.cells(document);
  for (std::size_t cell = own.begin; cell < own.end; ++cell)
    visit(counts.tokens.columns[cell], counts.tokens.values[cell]);
  for_each_member_count(counts, document, visit);
}

/// The same for the main modality alone, and without its λ.
void for_each_word_count(const Counts& counts, std::size_t document, const Dictionary& dictionary, const auto& visit) {
  const Range words = dictionary.rows(0);
  const auto visit_word = [&](TokenId row, double count) {
    if (words.contains(row)) visit(row, count);
  };
  const Range own = counts.tokens.cells(document);
  for (std::size_t cell = own.begin; cell < own.end; ++cell)
    visit_word(counts.tokens.columns[cell], counts.tokens.values[cell] / dictionary.weight(0));
  for_each_member_count(counts, document, visit_word);
}

}  // namespace topicsmith
