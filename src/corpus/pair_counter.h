#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/key_index.h"

namespace topicsmith {

using Pair = std::uint64_t;  // from pair_of

struct PairTally {
  std::uint64_t tf = 0;
  std::uint32_t df = 0;
  std::uint32_t last_document = 0;  // from 1, and only compared for equality
};

/// In the order of the pairs.
using PairTallies = std::vector<std::pair<Pair, PairTally>>;

/// Of different documents.
PairTallies sum_of(const PairTallies& first, const PairTallies& second);

/// Counts pairs in about 130 MB at most: when a table is full, its rarest pairs so far are forgotten.
/// Pairs are shared out among tables by their hashes, so threads can count without locks and in one order.
class PairCounter {
 public:
  static constexpr std::size_t kTables = 64;

  /// The pairs of some consecutive documents.
  class Batch {
   public:
    void add(Pair pair, std::size_t document) { by_table_[KeyHash()(pair) >> 58].emplace_back(pair, document + 1); }

   private:
    friend class PairCounter;
    std::array<std::vector<std::pair<Pair, std::uint32_t>>, kTables> by_table_;
  };

  void add(std::span<const Batch> batches, const Context& context);
  [[nodiscard]] PairTallies in_at_least(std::uint32_t documents) const;

 private:
  std::array<KeyMap<PairTally>, kTables> tables_;
};

}  // namespace topicsmith
