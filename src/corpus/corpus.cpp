#include "topicsmith/corpus/corpus.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {

Corpus::Corpus(std::vector<CorpusSegment> segments, RowMap rows)
    : segments_(std::move(segments)), rows_(std::move(rows)) {
  while (rows_.pieces() < segments_.size()) rows_.add_piece(segments_[rows_.pieces()].size());
}

Document Corpus::operator[](std::size_t document) const {
  if (chosen_) document = (*chosen_)[document];
  const auto [segment, row] = rows_.place_of(document);
  return {segments_.at(segment), row};
}

std::optional<std::size_t> Corpus::find(std::string_view id, std::size_t first) const {
  if (chosen_) {
    for (std::size_t document = first; document < size(); ++document) {
      if ((*this)[document].id() == id) return document;
    }
    return std::nullopt;
  }
  for (std::size_t piece = 0; piece < segments_.size(); ++piece) {
    if (rows_.documents_of(piece).end <= first) continue;
    const std::optional<std::size_t> row = segments_[piece].find(id);
    const std::optional<std::size_t> document = row ? rows_.document_at({piece, *row}) : std::nullopt;
    if (document && *document >= first) return document;
  }
  return std::nullopt;
}

std::size_t Corpus::dimensions() const {
  return segments_.empty() || segments_[0].vectors() == nullptr ? 0 : segments_[0].vectors()->dimensions();
}

bool Corpus::has_repeated_tokens() const {
  for (std::size_t number = 0; number < size(); number += 1 + size() / 1000) {
    const Document document = (*this)[number];
    if (document.members().empty() && document.sequence_size() > document.counts().size()) return true;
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
