#include "topicsmith/corpus/corpus.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {

std::size_t Document::title_tokens() const {
  const std::size_t bytes = segment_->title_bytes(row_);
  if (bytes == 0) return 0;
  const std::span<const Span> all = spans();
  return static_cast<std::size_t>(std::ranges::find_if(all, [&](Span span) { return span.begin >= bytes; }) -
                                  all.begin());
}

void Document::all_counts(std::vector<TokenCount>& cells) const {
  cells.clear();
  for (const auto& stored : {counts(), phrases()}) cells.insert(cells.end(), stored.begin(), stored.end());
  if (members().empty()) return;
  for (const Member& member : members()) cells.push_back({member.token, member.count});
  merge_counts(cells);
}

VectorsView Document::vectors() const {
  return segment_->vectors() == nullptr ? VectorsView() : (*segment_->vectors())[row_];
}

Corpus::Corpus(std::vector<CorpusSegment> segments, RowMap rows)
    : segments_(std::move(segments)), rows_(std::move(rows)) {
  while (rows_.pieces() < segments_.size()) rows_.add_piece(segments_[rows_.pieces()].size());
}

Document Corpus::operator[](std::size_t document) const {
  if (chosen_) document = (*chosen_)[document];
  const auto [segment, row] = rows_.place_of(document);
  return {segments_.at(segment), row};
}

std::optional<std::size_t> Corpus::find(std::string_view id) const {
  for (std::size_t document = 0; document < size(); ++document) {
    if ((*this)[document].id() == id) return document;
  }
  return std::nullopt;
}

std::size_t Corpus::dimensions() const {
  return segments_.empty() || segments_[0].vectors() == nullptr ? 0 : segments_[0].vectors()->dimensions();
}

bool Corpus::has_repeated_tokens() const {
  for (std::size_t number = 0; number < size(); number += 1 + size() / 1000) {
    const Document document = (*this)[number];
    if (document.members().empty() && document.sequence().size() > document.counts().size()) return true;
  }
  return false;
}

Corpus Corpus::subset(std::vector<std::size_t> documents) const {
  Corpus part(segments_, rows_);
  for (std::size_t& document : documents) {
    if (!weights_.empty()) part.weights_.push_back(weights_[document]);
    if (chosen_) document = (*chosen_)[document];
  }
  part.chosen_ = std::move(documents);
  return part;
}

Corpus Corpus::from(std::size_t first) const {
  if (first == 0) return *this;
  std::vector<std::size_t> documents(size() - first);
  std::iota(documents.begin(), documents.end(), first);
  return subset(std::move(documents));
}

Corpus Corpus::weighted(std::vector<DocumentWeight> weights) const {
  Corpus same = *this;
  same.weights_ = std::move(weights);
  return same;
}

std::vector<std::size_t> Corpus::originals() const {
  std::vector<std::size_t> numbers;
  for (std::size_t document = 0; document < size(); ++document) {
    if (!weight(document).is_copy) numbers.push_back(document);
  }
  return numbers;
}

void sweep(const Corpus& corpus, const Context& context, FunctionRef<void(std::size_t)> visit) {
  for (std::size_t first = 0; first < corpus.size(); first += kSweepDocuments) {
    if (first > 0) corpus.release_counts();
    parallel_for(context, {first, std::min(first + kSweepDocuments, corpus.size())}, 64, [&](Range piece) {
      for (std::size_t document = piece.begin; document < piece.end; ++document) visit(document);
    });
  }
}

}  // namespace topicsmith
