#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/row_map.h"
#include "topicsmith/corpus/segment.h"

namespace topicsmith {

/// One document of a corpus, which must outlive it.
class Document {
 public:
  Document(const CorpusSegment& segment, std::size_t row) : segment_(&segment), row_(row) {}

  [[nodiscard]] std::string_view id() const { return segment_->id(row_); }
  [[nodiscard]] std::string_view text() const { return segment_->text(row_); }
  [[nodiscard]] std::string_view title() const { return segment_->title(row_); }
  [[nodiscard]] std::string_view fields() const { return segment_->fields(row_); }
  [[nodiscard]] std::span<const TokenId> sequence() const { return segment_->sequence(row_); }
  [[nodiscard]] std::span<const Span> spans() const { return segment_->spans(row_); }
  [[nodiscard]] std::span<const TokenCount> counts() const { return segment_->counts(row_); }
  [[nodiscard]] std::span<const TokenCount> phrases() const { return segment_->phrases(row_); }
  [[nodiscard]] std::span<const Member> members() const { return segment_->members(row_); }
  [[nodiscard]] Date date() const { return segment_->date(row_); }
  [[nodiscard]] std::string_view kept() const { return segment_->kept(row_); }
  [[nodiscard]] std::uint64_t text_hash() const { return segment_->text_hash(row_); }
  [[nodiscard]] VectorsView vectors() const;
  /// How many tokens at the start of the sequence are the title's.
  [[nodiscard]] std::size_t title_tokens() const;
  /// Replaces `cells` with each of its tokens once: alone, in transactions, and phrases.
  void all_counts(std::vector<TokenCount>& cells) const;

 private:
  const CorpusSegment* segment_;
  std::size_t row_;
};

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
  /// It reads every id; see DocumentNumbers.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;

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
