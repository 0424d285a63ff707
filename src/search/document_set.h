#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/search/bits.h"

namespace topicsmith {

/// The documents that may be hits. Threads may change it at once if each keeps to its own runs of 64.
class DocumentSet {
 public:
  DocumentSet(std::size_t size, bool full) : size_(size), words_((size + 63) / 64, full ? ~std::uint64_t{0} : 0) {
    if (full && size % 64 > 0) words_.back() >>= 64 - size % 64;
  }

  /// Those for which `has` gives 1 rather than 0. Each word is made in a register.
  static DocumentSet of(std::size_t size, const auto& has) {
    DocumentSet set(size, false);
    for (std::size_t first = 0; first < size; first += 64) {
      std::uint64_t word = 0;
      for (std::size_t d = std::min(first + 64, size); d > first; --d)
        word = 2 * word + static_cast<std::uint64_t>(has(d - 1));
      set.words_[first / 64] = word;
    }
    return set;
  }

  /// Of the corpus.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool contains(std::size_t document) const {
    return (words_[document / 64] >> (document % 64)) % 2 == 1;
  }
  void add(std::size_t document, bool wanted = true) {
    words_[document / 64] |= static_cast<std::uint64_t>(wanted) << (document % 64);
  }
  void add(const DocumentSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }
  void remove(std::size_t document) { words_[document / 64] &= ~(std::uint64_t{1} << (document % 64)); }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) {
      if (word != 0) total += count_ones(word);
    }
    return total;
  }
  [[nodiscard]] bool is_empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }

  /// Keeps those that the other has, or those that it lacks.
  void keep(const DocumentSet& other, bool present) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= present ? other.words_[i] : ~other.words_[i];
  }
  /// The range starts at a multiple of 64, and ends at one or at the end.
  void for_each(Range documents, const auto& visit) const {
    for (std::size_t first = documents.begin; first < documents.end; first += 64) {
      for (std::uint64_t word = words_[first / 64]; word != 0; word &= word - 1)
        visit(first + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }

 private:
  std::size_t size_;
  std::vector<std::uint64_t> words_;
};

}  // namespace topicsmith
