#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/row_map.h"
#include "topicsmith/corpus/segment.h"

namespace topicsmith {

/// How a document counts in training.
struct DocumentWeight {
  float factor = 1;
  bool is_copy = false;  // of another, which stands for it wherever documents are counted or sampled
};

/// The documents of all segments but the removed ones, numbered in input order. A removal changes the numbers.
class Corpus {
 public:
  /// The segments past those of `rows` are whole.
  explicit Corpus(std::vector<CorpusSegment> segments, RowMap rows = {});

  [[nodiscard]] std::size_t size() const { return chosen_ ? chosen_->size() : rows_.size(); }
  [[nodiscard]] Document operator[](std::size_t document) const;
  /// The first that has this id, from `first` on. A subset reads its ids one by one.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id, std::size_t first = 0) const;

  /// Of all its documents, also if it is a subset.
  [[nodiscard]] std::span<const CorpusSegment> segments() const { return segments_; }
  [[nodiscard]] const RowMap& rows() const { return rows_; }
  /// Of its sentence vectors; 0 if it has none.
  [[nodiscard]] std::size_t dimensions() const;

  /// The same documents, to train on. An index of topics is made from those without weights.
  [[nodiscard]] Corpus weighted(std::vector<DocumentWeight> weights) const;
  [[nodiscard]] DocumentWeight weight(std::size_t document) const {
    return weights_.empty() ? DocumentWeight() : weights_[document];
  }
  /// The numbers of those that are no copies.
  [[nodiscard]] std::vector<std::size_t> originals() const;

  /// Some of its documents, numbered anew.
  [[nodiscard]] Corpus subset(std::vector<std::size_t> documents) const;
  /// Those from this one on.
  [[nodiscard]] Corpus from(std::size_t first) const;

  /// Whether sequences follow a text. In a bag of words, no document repeats a token.
  [[nodiscard]] bool has_repeated_tokens() const;
  /// Frees the memory of the counts and texts that have been read, for a sweep that should not hold them all.
  void release_counts() const {
    for (const CorpusSegment& segment : segments_) segment.release_counts();
  }

 private:
  std::vector<CorpusSegment> segments_;
  RowMap rows_;
  std::optional<std::vector<std::size_t>> chosen_;
  std::vector<DocumentWeight> weights_;
};

/// After so many documents, a sweep releases them.
inline constexpr std::size_t kSweepDocuments = 1 << 15;

/// Visits each document's number, in parallel.
void sweep(const Corpus& corpus, const Context& context, FunctionRef<void(std::size_t)> visit);

}  // namespace topicsmith
