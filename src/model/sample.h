#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/model/collection.h"

namespace topicsmith {

/// Up to `count` different numbers below `size`, ascending and evenly spread, with no fixed period to match the data's.
std::vector<std::size_t> spread_sample(std::size_t size, std::size_t count);

/// The numbers below `size` in a random order.
std::vector<std::size_t> shuffled_numbers(std::size_t size, std::uint64_t seed);

/// Σ df over some rows: how many counts above 0 the documents have of those tokens.
double cells_in(const Dictionary& dictionary, Range rows);

/// The most documents that a Sample takes.
std::size_t sample_size(const Dictionary& dictionary, std::size_t documents);

/// The dictionary's rows, up to the last that a Sample counts.
inline std::size_t sampled_rows(const Dictionary& dictionary) {
  return dictionary.weighting().landmarks ? dictionary.size() : dictionary.rows(0).end;
}

/// Some documents' counts of the main modality, damped and without λ, with transactions taken apart.
/// Of a group of copies it has one.
/// Starts and co-occurrences are found from it, so their time and memory do not grow with the corpus.
struct Sample {
  /// It has the documents `also`, whichever others are drawn.
  Sample(const Collection& collection, const Context& context, std::span<const std::size_t> also = {});

  std::vector<std::size_t> documents;
  std::size_t words;  // the main modality's rows, which are the dictionary's first
  std::size_t rows;   // see sampled_rows
  SparseMatrix counts;
  ColumnIndex by_word;
  std::vector<std::uint32_t> df;  // by word, within the sample

  // If the dictionary has landmarks. Otherwise they have no rows.
  SparseMatrix landmarks;  // the documents' cells of them, by dictionary row
  Matrix<float> points;    // the documents' vectors in their space, at unit length
};

}  // namespace topicsmith
