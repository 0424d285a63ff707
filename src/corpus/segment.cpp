#include "topicsmith/corpus/segment.h"

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {
namespace {

constexpr std::string_view kKeptFile = "kept";
constexpr std::string_view kTextHashesFile = "text-hashes";

std::uint64_t hash_text(std::string_view text) { return trim(text).empty() ? 0 : hash_bytes(text); }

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
      fields_(folder / "fields"),
      sequences_(folder / "sequences"),
      spans_(folder / "spans"),
      counts_(folder / "counts"),
      members_(folder / "members") {
  if (with_phrases && std::filesystem::exists(folder / kPhrasesFile)) phrases_.emplace(folder / kPhrasesFile);
  if (std::filesystem::exists(folder / kDatesFile)) dates_.emplace(folder / kDatesFile);
  if (std::filesystem::exists(folder / kKeptFile)) kept_.emplace(folder / kKeptFile);
  if (std::filesystem::exists(folder / kTextHashesFile)) text_hashes_.emplace(folder / kTextHashesFile);
}

std::uint64_t CorpusSegment::text_hash(std::size_t row) const {
  return text_hashes_ ? (*text_hashes_)[row] : hash_text(text(row));
}

void CorpusSegment::release_counts() const {
  texts_.release();
  sequences_.release();
  spans_.release();
  counts_.release();
  members_.release();
  if (phrases_) phrases_->release();
  if (vectors_) vectors_->release();
}

CorpusSegmentWriter::CorpusSegmentWriter(const std::filesystem::path& folder)
    : ids_(folder / "ids"),
      texts_(folder / "texts"),
      title_bytes_(folder / "title-bytes"),
      fields_(folder / "fields"),
      sequences_(folder / "sequences"),
      spans_(folder / "spans"),
      counts_(folder / "counts"),
      members_(folder / "members"),
      text_hashes_(folder / kTextHashesFile),
      folder_(folder) {}

void CorpusSegmentWriter::add(const Record& record, const DocumentTokens& tokens) {
  ids_.add(record.id);
  texts_.add(record.text);
  title_bytes_.add(record.title_bytes);
  fields_.add(record.fields);
  sequences_.add(tokens.sequence);
  spans_.add(tokens.spans);
  counts_.add(tokens.counts);
  members_.add(tokens.members);
  if (!kept_ && !record.kept.empty()) {
    kept_.emplace(folder_ / kKeptFile);
    for (std::size_t row = 0; row < text_hashes_.size(); ++row) kept_->add({});
  }
  if (kept_) kept_->add(record.kept);
  text_hashes_.add(hash_text(record.text));
}

void CorpusSegmentWriter::finish() {
  ids_.finish();
  texts_.finish();
  title_bytes_.finish();
  fields_.finish();
  sequences_.finish();
  spans_.finish();
  counts_.finish();
  members_.finish();
  text_hashes_.finish();
  if (kept_) kept_->finish();
}

}  // namespace topicsmith
