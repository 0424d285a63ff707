#pragma once

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// What the map compares documents by. A *point* is a unit vector of words, topics and a sentence vector, and the
/// likeness of two is their dot product. Copies share a point, and points of one topic have numbers in a run, so that
/// neighbours lie together in memory.
struct DocumentSpace {
  static constexpr std::uint32_t kNoPoint = ~0U;

  static DocumentSpace of(const IndexedCorpus& indexed, const Context& context);
  /// Of some documents, which are numbered anew.
  static DocumentSpace of(const IndexedCorpus& indexed, std::span<const std::size_t> documents, const Context& context);

  [[nodiscard]] std::size_t size() const { return terms.rows(); }

  SparseMatrix terms;  // points × columns, which are words and then topics; all above 0, and the largest first
  std::size_t columns = 0;
  std::size_t words = 0;                // how many of the columns
  Matrix<std::int8_t> vectors;          // a row for each point, if there are sentence vectors
  std::vector<float> scales;            // by point: what those are multiplied by
  std::vector<std::uint32_t> topics;    // by point, ascending: its weightiest finest topic, or their number for none
  std::vector<std::uint32_t> point_of;  // by document; kNoPoint if it has nothing to compare
};

}  // namespace topicsmith
