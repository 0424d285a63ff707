#include "topicsmith/search/vector_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/kernels/vector_scan.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

static_assert(kSignBlock == kernels::kCodeColumns);

/// The best documents so far.
struct Nearest {
  TopDocuments all;
  TopDocuments sure;  // the first few of them

  void offer(std::size_t document, float score) {
    if (score > all.floor()) all.offer(document, score);
    if (score > sure.floor()) sure.offer(document, score);
  }
};

/// Likely upper bounds on a query's cosines with one segment's passages; see vector_signs.h. R q' is rounded to small
/// integers v, so that v · s = 2 Σ_i |v_i| [s_i has the sign of v_i] − Σ_i |v_i| comes from tables of four signs each.
class CosineBounds {
 public:
  CosineBounds(const VectorSigns& signs, std::span<const float> query) : signs_(signs) {
    std::vector<float> rest(query.begin(), query.end());
    along_ = remove_mean_axis(rest, signs.mean());
    rest.resize(sign_bits(query.size()));
    rotate_columns(rest, 1);
    float largest = 0;
    float sizes = 0;
    for (const float value : rest) {
      largest = std::max(largest, std::abs(value));
      sizes += std::abs(value);
    }
    const float step = std::max(largest / 31, sizes / 30'000);  // rounding at most doubles the sum, which has 16 bits
    tables_.resize(rest.size() * 4);
    long total = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const long size = std::lrint(ratio(std::abs(rest[i]), step));
      total += size;
      for (std::size_t code = 0; code < 16; ++code) {
        const bool is_set = (code >> (i % 4)) % 2 == 1;
        if (is_set == (rest[i] > 0)) tables_[i / 4 * 16 + code] += static_cast<std::uint8_t>(size);
      }
    }
    slope_ = 2 * step;
    offset_ = -step * static_cast<float>(total);
    error_ = static_cast<float>(0.6 * std::sqrt(dot(rest, rest)));
  }

  /// Adds the rows of a block's passages that are within one error of the last place, or two of a sure one.
  void select(std::size_t number, const Nearest& best, std::vector<std::uint32_t>& rows) const {
    std::array<std::uint16_t, kSignBlock> sums{};
    kernels::sum_table_entries(signs_.signs(number), tables_, sums);
    const SignBlock& block = signs_.block(number);
    const float floor = best.all.floor();
    const float sure_floor = best.sure.floor();
    std::array<std::uint8_t, kSignBlock> passes{};
    for (std::size_t i = 0; i < kSignBlock; ++i) {
      const float estimate =
          along_ * block.along[i] + block.factors[i] * (slope_ * static_cast<float>(sums[i]) + offset_);
      const float error = block.factors[i] * error_;
      passes[i] = static_cast<std::uint8_t>(estimate + error > std::min(floor, sure_floor - error));
    }
    // Few pass, so they are looked for eight at a time.
    const auto eights = std::bit_cast<std::array<std::uint64_t, kSignBlock / 8>>(passes);
    for (std::size_t i = 0; i < eights.size(); ++i) {
      for (std::uint64_t left = eights[i]; left != 0; left &= left - 1)
        rows.push_back(block.rows[8 * i + static_cast<std::size_t>(std::countr_zero(left)) / 8]);
    }
  }

 private:
  const VectorSigns& signs_;
  std::vector<std::uint8_t> tables_;
  float along_ = 0;  // q · u
  float slope_ = 0;  // this times a sum of entries, and the offset, are R q' · s
  float offset_ = 0;
  float error_ = 0;  // 0.6 |q'|
};

struct PassedRow {
  std::uint32_t row;
  std::uint32_t document = row;  // until it is renumbered
};

// The rows lie far apart, so each is asked for a few turns before it is read.
void offer_rows(const SegmentVectors& vectors, std::span<const PassedRow> rows, std::span<const float> query,
                Nearest& best) {
  constexpr std::size_t kAhead = 8;
  std::vector<VectorsView> texts(rows.size());
  std::ranges::transform(rows, texts.begin(), [&](const PassedRow& own) { return vectors[own.row]; });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i + kAhead < rows.size() && !texts[i + kAhead].empty()) {
      __builtin_prefetch(texts[i + kAhead].passages.data());
      for (std::size_t at = 0; at < query.size(); at += 64) __builtin_prefetch(&texts[i + kAhead].values[at]);
    }
    if (!texts[i].empty()) best.offer(rows[i].document, closeness(query, texts[i]));
  }
}

void search_segment(const Corpus& corpus, std::size_t segment, std::span<const float> query, const DocumentSet& open,
                    Nearest& best, const Context& context) {
  constexpr std::size_t kTileBlocks = 64;  // that meet one floor
  const SegmentVectors& vectors = *corpus.segments()[segment].vectors();
  const CosineBounds bounds(vectors.signs(), query);
  const std::size_t blocks = vectors.signs().blocks();
  std::vector<std::uint32_t> rows;
  std::vector<PassedRow> passed;
  std::size_t next = 0;  // the rows before it have had their turn
  for (std::size_t first = 0; first < blocks; first += kTileBlocks) {
    context.check();
    rows.clear();
    for (std::size_t block = first; block < std::min(first + kTileBlocks, blocks); ++block)
      bounds.select(block, best, rows);
    passed.clear();
    for (const std::uint32_t row : rows) {
      if (row >= next) passed.push_back({row});
      next = std::max<std::size_t>(next, row + 1);
    }
    passed.resize(corpus.rows().renumber(segment, std::span(passed)).size());
    std::erase_if(passed, [&](const PassedRow& own) { return !open.contains(own.document); });
    offer_rows(vectors, passed, query, best);
  }
}

}  // namespace

std::vector<ScoredDocument> search_vectors(const Corpus& corpus, std::span<const float> query, std::size_t count,
                                           std::size_t sure, const DocumentSet& open, const Context& context) {
  constexpr float kNoFloor = std::numeric_limits<float>::lowest();
  Nearest best{{count, kNoFloor}, {sure, kNoFloor}};
  for (std::size_t segment = 0; segment < corpus.segments().size() && corpus.dimensions() > 0; ++segment)
    search_segment(corpus, segment, query, open, best, context);
  return best.all.take();
}

}  // namespace topicsmith
