#include "topicsmith/search/near_duplicates.h"

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/raw_bytes.h"

namespace topicsmith {
namespace {

constexpr std::size_t kSketchSize = 128;

}  // namespace

Sketch::Sketch(const Document& document, bool has_word_order) {
  std::vector<TokenCount> cells;
  if (!has_word_order) document.all_counts(cells);
  for (const TokenCount& cell : cells) hashes_.push_back(hash_bytes(raw_bytes(std::span(&cell, 1))));
  const std::vector<TokenId> tokens = has_word_order ? document.sequence() : std::vector<TokenId>();
  const std::size_t run = std::min<std::size_t>(3, tokens.size());
  for (std::size_t i = 0; i + run <= tokens.size() && run > 0; ++i) {
    hashes_.push_back(hash_bytes(raw_bytes(std::span(tokens).subspan(i, run))));
  }
  std::ranges::sort(hashes_);
  hashes_.erase(std::ranges::unique(hashes_).begin(), hashes_.end());
  hashes_.resize(std::min(hashes_.size(), kSketchSize));
  hashes_.shrink_to_fit();
}

bool Sketch::nearly_equals(const Sketch& other) const {
  // The smallest of the union are a fair sample of it.
  std::size_t seen = 0;
  std::size_t shared = 0;
  auto mine = hashes_.begin();
  auto theirs = other.hashes_.begin();
  for (; seen < kSketchSize && seen - shared <= kSketchSize / 5 &&
         (mine != hashes_.end() || theirs != other.hashes_.end());
       ++seen) {
    const bool take_mine = theirs == other.hashes_.end() || (mine != hashes_.end() && *mine <= *theirs);
    const bool take_theirs = mine == hashes_.end() || (theirs != other.hashes_.end() && *theirs <= *mine);
    if (take_mine && take_theirs) ++shared;
    if (take_mine) ++mine;
    if (take_theirs) ++theirs;
  }
  return seen > 0 && 5 * shared >= 4 * seen;
}

}  // namespace topicsmith
