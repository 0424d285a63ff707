#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/corpus/date.h"
#include "topicsmith/corpus/id_list.h"
#include "topicsmith/corpus/layout_list.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/text_list.h"
#include "topicsmith/corpus/token_list.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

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

/// The documents' fields once more, by column. search/field_pages.h writes and reads them.
struct FieldPages {
  /// Some rows of the segment. Its pages are a directory and then one for each field.
  struct Group {
    std::uint64_t first_row;
    std::uint64_t first_page;
  };

  static constexpr std::string_view kGroupsFile = "field-groups";
  static constexpr std::string_view kPagesFile = "field-pages";

  Column<Group> groups;
  TextList pages;
};

class SegmentVectors;

/// A run of a corpus's documents. An import adds a segment, and segments merge as RowMap says.
class CorpusSegment {
 public:
  explicit CorpusSegment(const std::filesystem::path& folder, bool with_phrases = true);

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const { return ids_.find(id); }
  [[nodiscard]] bool has_fields() const { return fields_.has_value(); }
  /// Null if it has none, and then only the documents' JSON has their fields.
  [[nodiscard]] const FieldPages* field_pages() const { return field_pages_ ? &*field_pages_ : nullptr; }
  /// Null if it has none. They are a part of their own, so a segment may gain them later.
  [[nodiscard]] const SegmentVectors* vectors() const { return vectors_.get(); }
  void attach(std::shared_ptr<const SegmentVectors> vectors) { vectors_ = std::move(vectors); }

  void release_counts() const;

 private:
  friend class Document;

  IdList ids_;
  TextList texts_;
  Column<std::uint32_t> title_bytes_;
  TokenList<TokenId> sequences_;
  TokenList<Span> spans_;
  TokenList<TokenCount> counts_;
  std::optional<TextList> fields_;
  std::optional<FieldPages> field_pages_;
  std::optional<ListColumn<Member>> members_;
  std::optional<TokenList<TokenCount>> phrases_;  // a second pass over the segment adds them
  std::optional<Column<Date>> dates_;
  std::optional<ListColumn<char>> kept_;
  std::optional<Column<std::uint64_t>> text_hashes_;  // format 1 has none
  std::optional<LayoutList> layouts_;
  std::optional<TextList> cell_notes_;
  std::shared_ptr<const SegmentVectors> vectors_;
};

/// One row of a segment, which must outlive it. Strings and vectors are unpacked anew by each call, so the caller keeps
/// them by value. Tokens are cheap in any order; for texts and fields, see TextList.
class Document {
 public:
  Document(const CorpusSegment& segment, std::size_t row) : segment_(&segment), row_(row) {}

  [[nodiscard]] std::string_view id() const { return segment_->ids_[row_]; }
  /// With the title, which spans may point into.
  [[nodiscard]] std::string text() const { return segment_->texts_[row_]; }
  [[nodiscard]] std::string title() const { return segment_->texts_.prefix(row_, title_bytes()); }
  [[nodiscard]] std::string fields() const;
  [[nodiscard]] std::vector<TokenId> sequence() const { return segment_->sequences_[row_]; }
  [[nodiscard]] std::vector<Span> spans() const { return segment_->spans_[row_]; }
  [[nodiscard]] std::vector<TokenCount> counts() const { return segment_->counts_[row_]; }
  [[nodiscard]] std::vector<TokenCount> phrases() const;
  [[nodiscard]] std::span<const Member> members() const;
  [[nodiscard]] Date date() const { return segment_->dates_ ? (*segment_->dates_)[row_] : 0; }
  [[nodiscard]] std::string_view kept() const;
  [[nodiscard]] std::string_view layout() const { return segment_->layouts_ ? (*segment_->layouts_)[row_] : ""; }
  [[nodiscard]] std::string cell_notes() const { return segment_->cell_notes_ ? (*segment_->cell_notes_)[row_] : ""; }
  /// 0 for a blank text.
  [[nodiscard]] std::uint64_t text_hash() const;
  [[nodiscard]] VectorsView vectors() const;

  // These unpack nothing.
  [[nodiscard]] std::size_t text_bytes() const { return segment_->texts_.length(row_); }
  [[nodiscard]] std::size_t title_bytes() const { return segment_->title_bytes_[row_]; }
  [[nodiscard]] std::size_t field_bytes() const;
  [[nodiscard]] std::size_t sequence_size() const { return segment_->sequences_.length(row_); }
  /// Of counts() and phrases() together.
  [[nodiscard]] std::size_t cell_count() const;

  /// How many tokens at the start of the sequence are the title's.
  [[nodiscard]] std::size_t title_tokens() const;
  /// Replaces `cells` with its counts() and then its phrases().
  void plain_counts(std::vector<TokenCount>& cells) const;
  /// Replaces `cells` with each of its tokens once: alone, in transactions, and phrases.
  void all_counts(std::vector<TokenCount>& cells) const;
  /// Lets the memory of its counts and its sequence arrive meanwhile.
  void prefetch_tokens() const;

 private:
  const CorpusSegment* segment_;
  std::size_t row_;
};

/// The compressed texts and fields of some records. Any thread can make them.
struct RecordTexts {
  RecordTexts() = default;
  explicit RecordTexts(std::span<const Record> records);

  TextBatch texts;
  TextBatch fields;
  TextBatch cell_notes;
  std::vector<std::uint64_t> hashes;
};

/// Each document comes once to either `add`, and in the same order.
class CorpusSegmentWriter {
 public:
  explicit CorpusSegmentWriter(const std::filesystem::path& folder);

  void add(std::span<const Record> records, const RecordTexts& texts);
  void add(const DocumentTokens& tokens);
  void finish();

 private:
  std::filesystem::path folder_;
  ListColumnWriter<char> ids_;
  TextListWriter texts_;
  ColumnWriter<std::uint32_t> title_bytes_;
  ColumnWriter<std::uint64_t> text_hashes_;
  TokenListWriter<TokenId> sequences_;
  TokenListWriter<Span> spans_;
  TokenListWriter<TokenCount> counts_;
  LayoutListWriter layouts_;
  std::size_t token_rows_ = 0;
  // These are made for the first document that has any.
  std::optional<TextListWriter> fields_;
  std::optional<TextListWriter> cell_notes_;
  std::optional<ListColumnWriter<Member>> members_;
  std::optional<ListColumnWriter<char>> kept_;
};

}  // namespace topicsmith
