#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "topicsmith/base/column.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// A token's place in the stored text, in bytes.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t length = 0;

  [[nodiscard]] std::size_t end() const { return std::size_t{begin} + length; }
};

struct TokenCount {
  TokenId token;
  float count;
};

/// A document's tokens in the three forms that are stored.
struct DocumentTokens {
  std::span<const TokenId> sequence;   // those that stand in the text, in its order
  std::span<const Span> spans;         // one for each of those
  std::span<const TokenCount> counts;  // every token of every modality, once
};

/// The documents of one import. Adding documents to a corpus adds a segment.
class Segment {
 public:
  explicit Segment(const std::filesystem::path& folder);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::string_view id(std::size_t row) const { return as_text(ids_[row]); }
  /// With the title, which spans may point into.
  [[nodiscard]] std::string_view text(std::size_t row) const { return as_text(texts_[row]); }
  [[nodiscard]] std::string_view title(std::size_t row) const { return text(row).substr(0, title_bytes_[row]); }
  [[nodiscard]] std::string_view fields(std::size_t row) const { return as_text(fields_[row]); }
  [[nodiscard]] std::span<const TokenId> sequence(std::size_t row) const { return sequences_[row]; }
  [[nodiscard]] std::span<const Span> spans(std::size_t row) const { return spans_[row]; }
  [[nodiscard]] std::span<const TokenCount> counts(std::size_t row) const { return counts_[row]; }

 private:
  ListColumn<char> ids_;
  ListColumn<char> texts_;
  Column<std::uint32_t> title_bytes_;
  ListColumn<char> fields_;
  ListColumn<TokenId> sequences_;
  ListColumn<Span> spans_;
  ListColumn<TokenCount> counts_;
};

class SegmentWriter {
 public:
  explicit SegmentWriter(const std::filesystem::path& folder);

  void add(const Record& record, const DocumentTokens& tokens);
  void finish();

 private:
  ListColumnWriter<char> ids_;
  ListColumnWriter<char> texts_;
  ColumnWriter<std::uint32_t> title_bytes_;
  ListColumnWriter<char> fields_;
  ListColumnWriter<TokenId> sequences_;
  ListColumnWriter<Span> spans_;
  ListColumnWriter<TokenCount> counts_;
};

}  // namespace topicsmith
