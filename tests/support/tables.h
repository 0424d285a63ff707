#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/model.h"

// Small dense tables in double precision, and their conversions to what the library takes.
namespace topicsmith::test {

using Table = std::vector<std::vector<double>>;

inline Table zeros(std::size_t rows, std::size_t columns) { return {rows, std::vector<double>(columns)}; }

template <class T>
Matrix<T> to_matrix(const Table& table) {
  Matrix<T> matrix(table.size(), table[0].size());
  for (std::size_t row = 0; row < table.size(); ++row) std::ranges::copy(table[row], matrix[row].begin());
  return matrix;
}

template <class T>
Table to_table(MatrixView<T> matrix) {
  Table table;
  for (std::size_t row = 0; row < matrix.rows; ++row) table.emplace_back(matrix[row].begin(), matrix[row].end());
  return table;
}

inline SparseMatrix to_sparse(const Table& table) {
  SparseMatrix matrix;
  for (const auto& row : table) {
    for (std::uint32_t column = 0; column < row.size(); ++column) {
      if (row[column] != 0) matrix.add(column, static_cast<float>(row[column]));
    }
    matrix.end_row();
  }
  return matrix;
}

inline Counts to_counts(const Table& table) { return without_transactions(to_sparse(table)); }

inline std::vector<double> column(const Table& table, std::size_t index) {
  std::vector<double> values;
  for (const auto& row : table) values.push_back(row[index]);
  return values;
}

/// Tokens w0, w1, … for the columns of `counts`, in modalities m0, m1, … of these sizes (one, by default).
inline Dictionary dictionary_of(const Table& counts, std::vector<std::size_t> sizes = {}) {
  if (sizes.empty()) sizes = {counts[0].size()};
  Vocabulary tokens;
  for (const std::size_t size : sizes) {
    const ModalityId modality = tokens.add_modality("m" + std::to_string(tokens.modalities().size()));
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t w = tokens.size();
      const std::string key = "w" + std::to_string(w);
      TokenStats& token = tokens.counts(tokens.put({modality, key, key}));
      for (const auto& row : counts) {
        if (row[w] > 0) token.add_document(row[w]);
      }
    }
  }
  return {std::move(tokens), {std::vector<double>(sizes.size(), 1)}};
}

inline std::vector<Topic> subject_topics(std::size_t count) {
  std::vector<Topic> topics;
  while (topics.size() < count) topics.push_back({.id = "t" + std::to_string(topics.size() + 1)});
  return topics;
}

/// Documents of every length from empty to nearly full.
inline Table random_counts(std::size_t documents, std::size_t words, Random& random) {
  Table counts = zeros(documents, words);
  for (std::size_t d = 0; d < documents; ++d) {
    for (double& count : counts[d]) count = random.below(documents) < d ? static_cast<double>(1 + random.below(5)) : 0;
  }
  return counts;
}

/// words × topics, with columns that sum to 1 and entries that are exact as floats.
inline Table random_phi(std::size_t words, std::size_t topics, Random& random) {
  Table phi = zeros(words, topics);
  for (std::size_t t = 0; t < topics; ++t) {
    double total = 0;
    for (auto& row : phi) total += row[t] = std::pow(random.uniform(), 3);
    for (auto& row : phi) row[t] = static_cast<float>(row[t] / total);
  }
  return phi;
}

inline testing::AssertionResult close(const Table& actual, const Table& expected, double relative,
                                      double absolute = 1e-12) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "the row counts differ";
  for (std::size_t row = 0; row < expected.size(); ++row) {
    for (std::size_t i = 0; i < expected[row].size(); ++i) {
      if (!(std::abs(actual[row].at(i) - expected[row][i]) <= relative * std::abs(expected[row][i]) + absolute)) {
        return testing::AssertionFailure()
               << "[" << row << "][" << i << "] is " << actual[row][i] << ", not " << expected[row][i];
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace topicsmith::test
