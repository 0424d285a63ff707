#include "topicsmith/model/cooccurrence.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace topicsmith {
namespace {

constexpr std::size_t kCompanions = 20;
constexpr std::uint32_t kMinTogether = 3;  // rarer pairs owe their NPMI to chance

using Companions = std::vector<std::pair<float, TokenId>>;

/// `together` is scratch, all zeros before and after.
Companions find_companions(const Sample& sample, TokenId word, std::vector<std::uint32_t>& together) {
  std::vector<TokenId> met;
  for (const std::uint32_t document : documents_with(sample, word)) {
    for (std::size_t cell = sample.counts.offsets[document]; cell < sample.counts.offsets[document + 1]; ++cell) {
      if (together[sample.counts.columns[cell]]++ == 0) met.push_back(sample.counts.columns[cell]);
    }
  }
  Companions best;
  for (const TokenId other : met) {
    const std::uint32_t count = std::exchange(together[other], 0);
    if (other == word || count < kMinTogether) continue;
    const double value = npmi(count, sample.df[word], sample.df[other], static_cast<double>(sample.documents.size()));
    if (value > 0) best.emplace_back(value, other);
  }
  const auto end = best.begin() + static_cast<std::ptrdiff_t>(std::min(kCompanions, best.size()));
  std::ranges::partial_sort(best, end, std::greater());
  return {best.begin(), end};
}

SparseMatrix table_of(std::span<const std::map<TokenId, float>> rows) {
  SparseMatrix table;
  for (const auto& row : rows) {
    for (const auto& [other, value] : row) table.add(other, value);
    table.end_row();
  }
  return table;
}

}  // namespace

double npmi(double together, double first, double second, double documents) {
  if (together == 0) return -1;
  if (together == documents) return 1;
  return std::log(together * documents / (first * second)) / std::log(documents / together);
}

SparseMatrix cooccurrence_table(const Sample& sample, const Context& context) {
  std::vector<Companions> companions(sample.words);
  parallel_for(context, {0, sample.words}, 32, [&](Range words) {
    std::vector<std::uint32_t> together(sample.words);
    for (std::size_t word = words.begin; word < words.end; ++word) {
      context.check();
      companions[word] = find_companions(sample, static_cast<TokenId>(word), together);
    }
  });
  std::vector<std::map<TokenId, float>> rows(sample.words);
  for (TokenId word = 0; word < sample.words; ++word) {
    for (const auto& [value, other] : companions[word]) rows[word][other] = rows[other][word] = value;
  }
  return table_of(rows);
}

SparseMatrix cooccurrence_table(const TokenTable& pairs, std::span<const std::optional<TokenId>> rows,
                                std::size_t words) {
  std::vector<std::map<TokenId, float>> table(words);
  for (const auto [first, second, value] : pairs.cells) {
    const auto is_word = [&](TokenId token) { return rows[token] && *rows[token] < words; };
    if (!is_word(first) || !is_word(second) || rows[first] == rows[second]) continue;
    table[*rows[first]][*rows[second]] = value;
    table[*rows[second]].try_emplace(*rows[first], value);
  }
  return table_of(table);
}

std::vector<std::uint32_t> documents_with(const Sample& sample, TokenId word) {
  std::vector<std::uint32_t> documents;
  if (sample.df[word] == 0) return documents;
  const ColumnIndex& index = sample.by_word;
  const auto column = static_cast<std::size_t>(std::ranges::lower_bound(index.columns, word) - index.columns.begin());
  for (std::size_t i = index.offsets[column]; i < index.offsets[column + 1]; ++i) {
    documents.push_back(index.entries[i].row);
  }
  return documents;
}

}  // namespace topicsmith
