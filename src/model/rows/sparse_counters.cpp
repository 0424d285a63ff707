#include "topicsmith/model/rows/sparse_counters.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace topicsmith {

/// One thread's work. For each token it sums Σ_d ratio_dw θ_td, weighs that by φ_wt, and merges it into the token's
/// row. The steps scatter into rows by topic, so that no list is sorted or searched; those are all zeros between
/// tokens.
class SparseCounters::Adder {
 public:
  Adder(SparseCounters& counters, const Addition& addition)
      : counters_(counters), addition_(addition), rows_(3, counters.topics_), fresh_(counters.topics_ + 1) {}

  void add(std::size_t token, Range entries) {
    sum_documents(entries);
    if (counters_.room(token) == counters_.topics_) {
      add_to_full_row(token);
    } else {
      merge(token, weigh(token, entries));
    }
  }

 private:
  struct Entry {
    std::uint16_t topic;
    float count;
  };

  /// A token's documents lie far apart, so their θ is asked for in two steps: where it is, and then what it is.
  void sum_documents(Range entries) {
    const std::span<const ColumnIndex::Entry> all = addition_.block.by_token.entries;
    const SparseMatrix& theta = addition_.theta;
    const std::uint32_t* __restrict topics = theta.columns.data();
    const float* __restrict shares = theta.values.data();
    float* __restrict sums = rows_[0].data();
    for (std::size_t i = entries.begin; i < entries.end; ++i) {
      const ColumnIndex::Entry far = all[std::min(i + 12, all.size() - 1)];
      __builtin_prefetch(&addition_.ratios[far.cell]);
      __builtin_prefetch(&theta.offsets[far.row]);
      const std::size_t near = theta.offsets[all[std::min(i + 6, all.size() - 1)].row];
      __builtin_prefetch(topics + near);
      __builtin_prefetch(shares + near);
      const float ratio = addition_.ratios[all[i].cell];
      const Range listed = theta.cells(all[i].row);
      for (std::size_t k = listed.begin; k < listed.end; ++k) sums[topics[k]] += ratio * shares[k];
    }
  }

  void add_to_full_row(std::size_t token) {
    const std::span<float> sums = rows_[0];
    const std::span<float> phi = rows_[2];
    kernels::expand_row(addition_.phi, token, phi);
    float* __restrict counts = &counters_.counts_[counters_.offsets_[token]];
    for (std::size_t t = 0; t < sums.size(); ++t) counts[t] += std::exchange(sums[t], 0.0F) * phi[t];
  }

  /// Turns the sums into counts, and lists the topics whose counts are not negligible.
  std::span<const Entry> weigh(std::size_t token, Range entries) {
    const kernels::SparsePhi& phi = addition_.phi;
    const Range own = phi.entries(token);
    const bool is_full = phi.is_full(own);
    float* __restrict sums = rows_[0].data();
    float* __restrict spread = rows_[1].data();
    if (!is_full) {
      for (std::size_t i = own.begin; i < own.end; ++i) spread[phi.columns[i]] = phi.excess[i];
    }
    const float* excess = is_full ? &phi.excess[own.begin] : spread;
    const std::size_t floor = 2 * phi.modality(token);
    const float* __restrict a = phi.floors[floor].data();
    const float* __restrict b = phi.floors[floor + 1].data();
    const float* __restrict least = addition_.negligible[floor / 2].data();
    const float frequency = phi.frequencies[token];

    std::size_t size = 0;
    // Each entry is written, and kept only if it counts: a branch here could not be predicted.
    const auto settle = [&](std::size_t t) {
      const float count = std::exchange(sums[t], 0.0F) * (excess[t] + a[t] + frequency * b[t]);
      fresh_[size] = {static_cast<std::uint16_t>(t), count};
      size += count > least[t] ? 1 : 0;
    };
    // A rare token reaches few topics, and walking its documents' lists again is quicker than a sweep of all.
    if (entries.size() * 16 > counters_.topics_) {
      for (std::size_t t = 0; t < counters_.topics_; ++t) settle(t);
    } else {
      for (std::size_t i = entries.begin; i < entries.end; ++i) {
        const Range listed = addition_.theta.cells(addition_.block.by_token.entries[i].row);
        for (std::size_t k = listed.begin; k < listed.end; ++k) settle(addition_.theta.columns[k]);
      }
    }
    if (!is_full) {
      for (std::size_t i = own.begin; i < own.end; ++i) spread[phi.columns[i]] = 0;
    }
    return {fresh_.data(), size};
  }

  /// Adds to the topics that the row has, and appends the others. If they overflow, the largest of all stay,
  /// with a quarter of the room left free, or every later block would have to choose again.
  void merge(std::size_t token, std::span<const Entry> fresh) {
    std::uint16_t* __restrict columns = &counters_.columns_[counters_.offsets_[token]];
    float* __restrict counts = &counters_.counts_[counters_.offsets_[token]];
    float* __restrict added = rows_[0].data();
    std::size_t size = counters_.sizes_[token];
    for (const Entry& entry : fresh) added[entry.topic] = entry.count;
    for (std::size_t i = 0; i < size; ++i) counts[i] += std::exchange(added[columns[i]], 0.0F);
    std::size_t others = 0;
    for (const Entry entry : fresh) {
      fresh_[others] = entry;
      others += std::exchange(added[entry.topic], 0.0F) > 0 ? 1 : 0;
    }
    if (const std::size_t room = counters_.room(token); size + others > room) {
      for (; size > 0; --size) fresh_[others++] = {columns[size - 1], counts[size - 1]};
      const std::span<Entry> all(fresh_.data(), others);
      others = room - room / 4;
      std::ranges::nth_element(all, all.begin() + static_cast<std::ptrdiff_t>(others), std::greater(), &Entry::count);
    }
    for (const Entry& entry : std::span(fresh_).first(others)) {
      columns[size] = entry.topic;
      counts[size++] = entry.count;
    }
    counters_.sizes_[token] = static_cast<std::uint16_t>(size);
  }

  SparseCounters& counters_;
  const Addition& addition_;
  Matrix<float> rows_;  // Σ_d ratio_dw θ_td; a token's excess; and its row of Φ, which need not be zeros
  std::vector<Entry> fresh_;
};

// A document gives most of a token to one topic, so df counters and a few spare ones hold nearly all of it. From half
// of the topics on, a full row is worth its room, as it needs no merging.
std::size_t SparseCounters::capacity(std::uint64_t df, std::size_t topics) {
  constexpr std::size_t kSpare = 16;
  const std::size_t wanted = kSpare + df;
  return 2 * wanted < topics ? wanted : topics;
}

SparseCounters::SparseCounters(const Dictionary& dictionary, std::size_t topics, double share)
    : topics_(topics), sizes_(dictionary.size()) {
  for (std::size_t w = 0; w < dictionary.size(); ++w) {
    const double df = std::ceil(share * static_cast<double>(dictionary.tokens().stats(w).df));
    offsets_.push_back(offsets_.back() + capacity(static_cast<std::uint64_t>(df), topics));
  }
  columns_.resize(offsets_.back());
  counts_.resize(offsets_.back());
  for (std::size_t w = 0; w < dictionary.size(); ++w) {
    if (room(w) < topics) continue;
    sizes_[w] = static_cast<std::uint16_t>(topics);
    std::iota(&columns_[offsets_[w]], &columns_[offsets_[w]] + topics, std::uint16_t{0});
  }
}

void SparseCounters::add(const Addition& addition, const Context& context) {
  const ColumnIndex& by_token = addition.block.by_token;
  for_rows_by_cells(context, by_token.offsets, 8192, [&](Range tokens) {
    Adder adder(*this, addition);
    for (std::size_t i = tokens.begin; i < tokens.end; ++i) {
      const std::size_t later = by_token.columns[std::min(i + 4, tokens.end - 1)];
      __builtin_prefetch(&columns_[offsets_[later]]);
      __builtin_prefetch(&counts_[offsets_[later]]);
      __builtin_prefetch(addition.phi.columns.data() + addition.phi.offsets[later]);
      __builtin_prefetch(addition.phi.excess.data() + addition.phi.offsets[later]);
      adder.add(by_token.columns[i], {by_token.offsets[i], by_token.offsets[i + 1]});
    }
  });
}

void SparseCounters::assign(std::size_t token, std::span<const float> counts) {
  const std::size_t first = offsets_[token];
  if (room(token) == topics_) {
    std::ranges::transform(counts, &counts_[first], [](float count) { return std::max(count, 0.0F); });
    return;
  }
  std::vector<std::uint16_t> kept;
  for (std::size_t t = 0; t < topics_; ++t) {
    if (counts[t] > 0) kept.push_back(static_cast<std::uint16_t>(t));
  }
  sizes_[token] = static_cast<std::uint16_t>(std::min(kept.size(), room(token)));
  std::ranges::nth_element(kept, kept.begin() + sizes_[token], std::greater(),
                           [&](std::size_t t) { return counts[t]; });
  for (std::size_t i = 0; i < sizes_[token]; ++i) {
    columns_[first + i] = kept[i];
    counts_[first + i] = counts[kept[i]];
  }
}

void SparseCounters::scale(float factor, const Context& context) {
  parallel_for(context, {0, sizes_.size()}, 2048, [&](Range rows) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      for (float& count : std::span(counts_).subspan(offsets_[w], sizes_[w])) count *= factor;
    }
  });
}

void SparseCounters::assign(const SparseMatrix& n_wt, const Context& context) {
  parallel_for(context, {0, sizes_.size()}, 2048, [&](Range tokens) {
    std::vector<float> row(topics_);
    for (std::size_t w = tokens.begin; w < tokens.end; ++w) {
      const Range cells = n_wt.cells(w);
      if (room(w) < topics_ && cells.size() <= room(w)) {
        sizes_[w] = static_cast<std::uint16_t>(cells.size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
          columns_[offsets_[w] + i] = static_cast<std::uint16_t>(n_wt.columns[cells.begin + i]);
          counts_[offsets_[w] + i] = n_wt.values[cells.begin + i];
        }
        continue;
      }
      for (std::size_t i = cells.begin; i < cells.end; ++i) row[n_wt.columns[i]] = n_wt.values[i];
      assign(w, row);
      std::ranges::fill(row, 0.0F);
    }
  });
}

void SparseCounters::clear(const Context& context) {
  parallel_for(context, {0, sizes_.size()}, 2048, [&](Range rows) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      if (room(w) < topics_) {
        sizes_[w] = 0;
      } else {
        std::fill_n(&counts_[offsets_[w]], topics_, 0.0F);
      }
    }
  });
}

std::vector<double> SparseCounters::sums(Range rows, const Context& context) const {
  return parallel_sum(context, rows, 1024, topics_, [&](Range piece, std::span<double> sums) {
    for (std::size_t w = piece.begin; w < piece.end; ++w)
      for_each(w, [&](std::size_t t, float count) { sums[t] += count; });
  });
}

}  // namespace topicsmith
