#include "topicsmith/corpus/segment.h"

#include <algorithm>

#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {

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
      members_(folder / "members") {}

void CorpusSegmentWriter::add(const Record& record, const DocumentTokens& tokens) {
  ids_.add(record.id);
  texts_.add(record.text);
  title_bytes_.add(record.title_bytes);
  fields_.add(record.fields);
  sequences_.add(tokens.sequence);
  spans_.add(tokens.spans);
  counts_.add(tokens.counts);
  members_.add(tokens.members);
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
}

}  // namespace topicsmith
