#include "topicsmith/corpus/pair_counter.h"

#include <algorithm>

#include "topicsmith/base/parallel.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxTablePairs = 52'000;  // just what 2^16 buckets hold

void forget_rarest(KeyMap<PairTally>& table) {
  for (std::uint32_t floor = 1; table.size() > kMaxTablePairs / 2; floor += 1 + floor / 4) {
    for (auto entry = table.begin(); entry != table.end();)
      entry = entry->second.df <= floor ? table.erase(entry) : std::next(entry);
  }
}

}  // namespace

PairTallies sum_of(const PairTallies& first, const PairTallies& second) {
  PairTallies sum;
  auto other = second.begin();
  for (auto [pair, tally] : first) {
    for (; other != second.end() && other->first < pair; ++other) sum.push_back(*other);
    if (other != second.end() && other->first == pair) {
      tally.tf += other->second.tf;
      tally.df += (other++)->second.df;
    }
    sum.emplace_back(pair, tally);
  }
  sum.insert(sum.end(), other, second.end());
  return sum;
}

void PairCounter::add(std::span<const Batch> batches, const Context& context) {
  parallel_for(context, {0, kTables}, 1, [&](Range piece) {
    KeyMap<PairTally>& table = tables_[piece.begin];
    std::size_t arriving = 0;
    for (const Batch& batch : batches) arriving += batch.by_table_[piece.begin].size();
    table.max_load_factor(0.8F);
    if (table.empty()) table.reserve(std::min(arriving, kMaxTablePairs));
    for (const Batch& batch : batches) {
      for (const auto& [pair, document] : batch.by_table_[piece.begin]) {
        PairTally& tally = table[pair];
        ++tally.tf;
        if (std::exchange(tally.last_document, document) != document) ++tally.df;
        if (table.size() == kMaxTablePairs) forget_rarest(table);
      }
    }
  });
}

PairTallies PairCounter::in_at_least(std::uint32_t documents) const {
  PairTallies common;
  for (const KeyMap<PairTally>& table : tables_) {
    std::ranges::copy_if(table, std::back_inserter(common),
                         [&](const auto& entry) { return entry.second.df >= documents; });
  }
  std::ranges::sort(common, {}, &std::pair<Pair, PairTally>::first);
  return common;
}

}  // namespace topicsmith
