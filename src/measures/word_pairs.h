#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/measures/texts.h"

namespace topicsmith {

/// How often a topic's top words meet. The diagonal counts each word alone.
struct PairCounts {
  std::size_t words = 0;
  std::uint64_t contexts = 0;
  std::vector<std::uint64_t> cells;  // words × words

  [[nodiscard]] double together(std::size_t i, std::size_t j) const {
    return static_cast<double>(cells[i * words + j]);
  }
};

enum class Counting : std::uint8_t {
  kExact,
  kGensim,  // a word leaves the window with its first copy, even if another is still inside
};

inline constexpr std::size_t kWholeDocuments = ~std::size_t{0} >> 1;

/// For each width of a sliding window, and each topic. It reads the texts once, and holds only these pairs.
std::vector<std::vector<PairCounts>> count_word_pairs(const Texts& texts, std::span<const std::vector<TokenId>> topics,
                                                      std::span<const std::size_t> widths, Counting counting,
                                                      const Context& context);

}  // namespace topicsmith
