#include "topicsmith/corpus/corpus.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

Corpus::Corpus(std::vector<Segment> segments) : segments_(std::move(segments)) {
  for (const Segment& segment : segments_) starts_.push_back(starts_.back() + segment.size());
}

Document Corpus::operator[](std::size_t document) const {
  const auto segment = static_cast<std::size_t>(std::ranges::upper_bound(starts_, document) - starts_.begin()) - 1;
  return {segments_.at(segment), document - starts_[segment]};
}

std::optional<std::size_t> Corpus::find(std::string_view id) const {
  for (std::size_t document = 0; document < size(); ++document) {
    if ((*this)[document].id() == id) return document;
  }
  return std::nullopt;
}

}  // namespace topicsmith
