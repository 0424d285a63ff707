#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/corpus/date.h"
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

/// Orders the cells by token, and adds up those of one.
void merge_counts(std::vector<TokenCount>& cells);

/// One token of a transaction. A transaction is `size` members in a row, which repeat its type and count.
struct Member {
  TokenId token;
  std::uint32_t size;
  std::uint32_t type;
  float count;
};

struct DocumentTokens {
  std::span<const TokenId> sequence;   // those that stand in the text, in its order
  std::span<const Span> spans;         // one for each of those
  std::span<const TokenCount> counts;  // each token that stands alone, once, whatever its modality
  std::span<const Member> members;
};

inline constexpr std::string_view kPhrasesFile = "phrases";
inline constexpr std::string_view kDatesFile = "dates";

class SegmentVectors;

/// A run of a corpus's documents. An import adds a segment, and segments merge as RowMap says.
class CorpusSegment {
 public:
  explicit CorpusSegment(const std::filesystem::path& folder, bool with_phrases = true);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::string_view id(std::size_t row) const { return as_text(ids_[row]); }
  /// With the title, which spans may point into.
  [[nodiscard]] std::string_view text(std::size_t row) const { return as_text(texts_[row]); }
  [[nodiscard]] std::uint64_t text_bytes(std::size_t row) const { return texts_.length(row); }
  [[nodiscard]] std::size_t title_bytes(std::size_t row) const { return title_bytes_[row]; }
  [[nodiscard]] std::string_view title(std::size_t row) const { return text(row).substr(0, title_bytes_[row]); }
  [[nodiscard]] std::string_view fields(std::size_t row) const { return as_text(fields_[row]); }
  [[nodiscard]] std::span<const TokenId> sequence(std::size_t row) const { return sequences_[row]; }
  [[nodiscard]] std::span<const Span> spans(std::size_t row) const { return spans_[row]; }
  [[nodiscard]] std::span<const TokenCount> counts(std::size_t row) const { return counts_[row]; }
  [[nodiscard]] std::span<const Member> members(std::size_t row) const { return members_[row]; }
  [[nodiscard]] std::span<const TokenCount> phrases(std::size_t row) const {
    return phrases_ ? (*phrases_)[row] : std::span<const TokenCount>();
  }

  [[nodiscard]] Date date(std::size_t row) const { return dates_ ? (*dates_)[row] : 0; }
  [[nodiscard]] std::string_view kept(std::size_t row) const { return kept_ ? as_text((*kept_)[row]) : ""; }
  /// 0 for a blank text.
  [[nodiscard]] std::uint64_t text_hash(std::size_t row) const;
  /// Null if it has none. They are a part of their own, so a segment may gain them later.
  [[nodiscard]] const SegmentVectors* vectors() const { return vectors_.get(); }
  void attach(std::shared_ptr<const SegmentVectors> vectors) { vectors_ = std::move(vectors); }

  void release_counts() const;

 private:
  ListColumn<char> ids_;
  ListColumn<char> texts_;
  Column<std::uint32_t> title_bytes_;
  ListColumn<char> fields_;
  ListColumn<TokenId> sequences_;
  ListColumn<Span> spans_;
  ListColumn<TokenCount> counts_;
  ListColumn<Member> members_;
  std::optional<ListColumn<TokenCount>> phrases_;  // a second pass over the segment adds them
  std::optional<Column<Date>> dates_;
  std::optional<ListColumn<char>> kept_;
  std::optional<Column<std::uint64_t>> text_hashes_;  // format 1 has none
  std::shared_ptr<const SegmentVectors> vectors_;
};

class CorpusSegmentWriter {
 public:
  explicit CorpusSegmentWriter(const std::filesystem::path& folder);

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
  ListColumnWriter<Member> members_;
  ColumnWriter<std::uint64_t> text_hashes_;
  std::filesystem::path folder_;
  std::optional<ListColumnWriter<char>> kept_;  // from the first record that has any
};

}  // namespace topicsmith
