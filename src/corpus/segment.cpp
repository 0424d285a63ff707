#include "topicsmith/corpus/segment.h"

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {
namespace {

constexpr std::string_view kFieldsFile = "fields";
constexpr std::string_view kCellNotesFile = "cell-notes";
constexpr std::string_view kMembersFile = "members";
constexpr std::string_view kKeptFile = "kept";
constexpr std::string_view kTextHashesFile = "text-hashes";

std::uint64_t hash_text(std::string_view text) { return trim(text).empty() ? 0 : hash_bytes(text); }

/// Adds the row with this number to a list that has no file until a row is not empty.
template <class T>
void add_to_rare_list(std::span<const T> row, std::size_t number, const std::filesystem::path& folder,
                      std::string_view name, std::optional<ListColumnWriter<T>>& list) {
  if (!list) {
    if (row.empty()) return;
    list.emplace(folder / name);
    for (std::size_t earlier = 0; earlier < number; ++earlier) list->add({});
  }
  list->add(row);
}

/// The same for a batch of texts, whose first has this number.
void add_to_rare_list(const TextBatch& batch, std::size_t number, const std::filesystem::path& path,
                      std::optional<TextListWriter>& list) {
  if (!list) {
    if (batch.is_blank()) return;
    TextBatch earlier;
    for (std::size_t row = 0; row < number; ++row) earlier.add("");
    list.emplace(path).add(earlier);
  }
  list->add(batch);
}

}  // namespace

void merge_counts(std::vector<TokenCount>& cells) {
  std::ranges::stable_sort(cells, {}, &TokenCount::token);
  std::size_t size = 0;
  for (const TokenCount cell : cells) {
    if (size > 0 && cells[size - 1].token == cell.token) {
      cells[size - 1].count += cell.count;
    } else {
      cells[size++] = cell;
    }
  }
  cells.resize(size);
}

CorpusSegment::CorpusSegment(const std::filesystem::path& folder, bool with_phrases)
    : ids_(folder / "ids"),
      texts_(folder / "texts"),
      title_bytes_(folder / "title-bytes"),
      sequences_(folder / "sequences"),
      spans_(folder / "spans"),
      counts_(folder / "counts"),
      layouts_(LayoutList::open(folder)) {
  const auto open_if_there = [&](std::string_view name, auto& file) {
    if (std::filesystem::exists(folder / name)) file.emplace(folder / name);
  };
  open_if_there(kMembersFile, members_);
  open_if_there(kDatesFile, dates_);
  open_if_there(kKeptFile, kept_);
  open_if_there(kTextHashesFile, text_hashes_);
  if (with_phrases && TokenList<TokenCount>::is_at(folder / kPhrasesFile)) phrases_.emplace(folder / kPhrasesFile);
  if (TextList::is_at(folder / kFieldsFile)) fields_.emplace(folder / kFieldsFile);
  if (TextList::is_at(folder / kCellNotesFile)) cell_notes_.emplace(folder / kCellNotesFile);
  if (TextList::is_at(folder / FieldPages::kPagesFile)) {
    field_pages_ = {Column<FieldPages::Group>(folder / FieldPages::kGroupsFile),
                    TextList(folder / FieldPages::kPagesFile)};
  }
}

void CorpusSegment::release_counts() const {
  texts_.release();
  title_bytes_.release();
  sequences_.release();
  spans_.release();
  counts_.release();
  if (fields_) fields_->release();
  if (cell_notes_) cell_notes_->release();
  if (members_) members_->release();
  if (phrases_) phrases_->release();
  if (vectors_) vectors_->release();
}

std::string Document::fields() const { return segment_->fields_ ? (*segment_->fields_)[row_] : ""; }

std::size_t Document::field_bytes() const { return segment_->fields_ ? segment_->fields_->length(row_) : 0; }

std::vector<TokenCount> Document::phrases() const {
  return segment_->phrases_ ? (*segment_->phrases_)[row_] : std::vector<TokenCount>();
}

std::span<const Member> Document::members() const {
  return segment_->members_ ? (*segment_->members_)[row_] : std::span<const Member>();
}

std::string_view Document::kept() const { return segment_->kept_ ? as_text((*segment_->kept_)[row_]) : ""; }

std::uint64_t Document::text_hash() const {
  return segment_->text_hashes_ ? (*segment_->text_hashes_)[row_] : hash_text(text());
}

VectorsView Document::vectors() const { return segment_->vectors_ ? (*segment_->vectors_)[row_] : VectorsView(); }

std::size_t Document::cell_count() const {
  return segment_->counts_.length(row_) + (segment_->phrases_ ? segment_->phrases_->length(row_) : 0);
}

std::size_t Document::title_tokens() const {
  const std::size_t bytes = title_bytes();
  if (bytes == 0) return 0;
  const std::vector<Span> all = spans();
  return static_cast<std::size_t>(std::ranges::find_if(all, [&](Span span) { return span.begin >= bytes; }) -
                                  all.begin());
}

void Document::plain_counts(std::vector<TokenCount>& cells) const {
  cells.clear();
  segment_->counts_.append_to(row_, cells);
  if (segment_->phrases_) segment_->phrases_->append_to(row_, cells);
}

void Document::all_counts(std::vector<TokenCount>& cells) const {
  plain_counts(cells);
  if (members().empty()) return;
  for (const Member& member : members()) cells.push_back({member.token, member.count});
  merge_counts(cells);
}

void Document::prefetch_tokens() const {
  segment_->counts_.prefetch(row_);
  segment_->sequences_.prefetch(row_);
}

RecordTexts::RecordTexts(std::span<const Record> records) {
  for (const Record& record : records) {
    texts.add(record.text);
    fields.add(record.fields);
    cell_notes.add(record.cell_notes);
    hashes.push_back(hash_text(record.text));
  }
  texts.compress();
  fields.compress();
  cell_notes.compress();
}

CorpusSegmentWriter::CorpusSegmentWriter(const std::filesystem::path& folder)
    : folder_(folder),
      ids_(folder / "ids"),
      texts_(folder / "texts"),
      title_bytes_(folder / "title-bytes"),
      text_hashes_(folder / kTextHashesFile),
      sequences_(folder / "sequences"),
      spans_(folder / "spans"),
      counts_(folder / "counts"),
      layouts_(folder) {}

void CorpusSegmentWriter::add(std::span<const Record> records, const RecordTexts& texts) {
  add_to_rare_list(texts.fields, texts_.size(), folder_ / kFieldsFile, fields_);
  add_to_rare_list(texts.cell_notes, texts_.size(), folder_ / kCellNotesFile, cell_notes_);
  texts_.add(texts.texts);
  text_hashes_.append(texts.hashes);
  for (const Record& record : records) {
    add_to_rare_list<char>(record.kept, title_bytes_.size(), folder_, kKeptFile, kept_);
    ids_.add(record.id);
    layouts_.add(record.layout ? *record.layout : std::string_view());
    title_bytes_.add(record.title_bytes);
  }
}

void CorpusSegmentWriter::add(const DocumentTokens& tokens) {
  sequences_.add(tokens.sequence);
  spans_.add(tokens.spans);
  counts_.add(tokens.counts);
  add_to_rare_list(tokens.members, token_rows_++, folder_, kMembersFile, members_);
}

void CorpusSegmentWriter::finish() {
  ids_.finish();
  IdList::write_table(folder_ / "ids");
  texts_.finish();
  title_bytes_.finish();
  text_hashes_.finish();
  sequences_.finish();
  spans_.finish();
  counts_.finish();
  layouts_.finish();
  if (fields_) fields_->finish();
  if (cell_notes_) cell_notes_->finish();
  if (members_) members_->finish();
  if (kept_) kept_->finish();
}

}  // namespace topicsmith
