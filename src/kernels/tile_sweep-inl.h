// The innermost loop of EM for few topics. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_TILE_SWEEP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_TILE_SWEEP_INL_H
#undef TOPICSMITH_KERNELS_TILE_SWEEP_INL_H
#else
#define TOPICSMITH_KERNELS_TILE_SWEEP_INL_H
#endif

#include "topicsmith/kernels/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

// Short rows waste much of a wide vector on padding, and much of the time on summing across it. So they are cut into
// quads of four topics, and a vector holds the same quad of several tokens: a tile is those tokens' vectors. A sum
// within each quad then gives p(w|d) in just the lanes that the token's ratio must multiply.
inline constexpr std::size_t kQuad = 4;
inline constexpr std::size_t kTileTokens = std::max<std::size_t>(kLanes / kQuad, 1);

/// With more, θ and the sums would not fit in the registers. A vector of one quad gains nothing.
inline constexpr std::size_t kMaxQuads = kTileTokens > 1 ? kLanes : 0;

constexpr std::size_t quads_for(std::size_t topics) { return (topics + kQuad - 1) / kQuad; }

/// Quad j of vector i trades places with quad i of vector j.
template <class V>
HWY_INLINE void transpose_quads(V (&v)[kTileTokens]) {
  const hn::DFromV<V> tag;
  if constexpr (hn::MaxLanes(tag) == 4 * kQuad) {
    const V halves[] = {ConcatLowerLower(tag, v[2], v[0]), ConcatLowerLower(tag, v[3], v[1]),
                        ConcatUpperUpper(tag, v[2], v[0]), ConcatUpperUpper(tag, v[3], v[1])};
    for (std::size_t i = 0; i < kTileTokens; i += 2) {
      v[i] = OddEvenBlocks(SwapAdjacentBlocks(halves[i + 1]), halves[i]);
      v[i + 1] = OddEvenBlocks(halves[i + 1], SwapAdjacentBlocks(halves[i]));
    }
  } else if constexpr (hn::MaxLanes(tag) == 2 * kQuad) {
    const V lower = ConcatLowerLower(tag, v[1], v[0]);
    v[1] = ConcatUpperUpper(tag, v[1], v[0]);
    v[0] = lower;
  }
}

/// Kept between documents, so that it stays in the cache.
inline float* room_for_tiles(std::size_t floats) {
  thread_local Matrix<float> room;
  if (room.columns() < floats) room = Matrix<float>(1, 2 * floats);
  return room.view().data;
}

/// Sweeps tiles of kQuads vectors.
template <std::size_t kQuads, class Tag = Floats>
class TileSweep {
 public:
  /// Cuts the rows into tiles.
  static void prepare(Sweep& sweep) {
    float* HWY_RESTRICT tile = room_for_tiles(sweep.tokens * kQuads * kQuad);
    sweep.tiles = tile;
    const float* const* rows = sweep.rows;
    for (const float* const* end = rows + sweep.tokens; rows < end; rows += kTileTokens, tile += kQuads * kLanes) {
#pragma GCC unroll 4
      for (std::size_t q = 0; q < kQuads; q += kTileTokens) {
        V square[kTileTokens];
        for (std::size_t i = 0; i < kTileTokens; ++i) square[i] = hn::Load(kTag, rows[i] + q * kQuad);
        transpose_quads(square);
        for (std::size_t i = 0; i < kTileTokens && q + i < kQuads; ++i)
          hn::Store(square[i], kTag, tile + (q + i) * kLanes);
      }
    }
  }

  /// The sum trails the products by enough tiles to hide the division's latency.
  static void count_topics(Sweep& sweep) {
    constexpr std::size_t kLag = 8;
    const TileSweep tiles(sweep);
    const std::size_t count = sweep.tokens / kTileTokens;
    const std::size_t head = std::min(count, kLag);
    Upcoming upcoming = sweep.upcoming;
    V ratios[kLag];
    V sums[kVectors * kTileTokens];
#pragma GCC unroll 16
    for (V& sum : sums) sum = hn::Zero(kTag);
#pragma GCC unroll 1
    for (std::size_t i = 0; i < head; ++i) {
      if (i % 2 == 0) upcoming.fetch(kVectors);
      ratios[i] = tiles.ratios_at(i);
    }
    for (std::size_t i = head; i < count; ++i) {
      if (i % 2 == 0) upcoming.fetch(kVectors);
      tiles.add(i - kLag, ratios[i % kLag], sums);
      ratios[i % kLag] = tiles.ratios_at(i);
    }
#pragma GCC unroll 1
    for (std::size_t i = count - head; i < count; ++i) tiles.add(i, ratios[i % kLag], sums);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kVectors; ++k) {
      V square[kTileTokens];
      for (std::size_t i = 0; i < kTileTokens; ++i) square[i] = sums[k * kTileTokens + i];
      transpose_quads(square);
      for (std::size_t half = kTileTokens / 2; half > 0; half /= 2) {
        for (std::size_t i = 0; i < half; ++i) square[i] = hn::Add(square[i], square[i + half]);
      }
      hn::Store(hn::Mul(square[0], hn::Load(kTag, sweep.theta + k * kLanes)), kTag, sweep.n_td + k * kLanes);
    }
    sweep.upcoming = upcoming;
  }

  /// It writes up to a vector beyond them.
  static void find_ratios(const Sweep& sweep) {
    const TileSweep tiles(sweep);
    const auto firsts =
        IndicesFromVec(kTag, hn::And(hn::ShiftLeft<2>(hn::Iota(kLaneNumbers, 0)), hn::Set(kLaneNumbers, kLanes - 1)));
    for (std::size_t i = 0; i < sweep.tokens / kTileTokens; ++i)
      hn::StoreU(TableLookupLanes(tiles.ratios_at(i), firsts), kTag, sweep.ratios + i * kTileTokens);
  }

 private:
  using V = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr hn::RebindToSigned<Tag> kLaneNumbers{};
  static constexpr std::size_t kVectors = vectors_for(kQuads * kQuad);

  HWY_INLINE explicit TileSweep(const Sweep& sweep) : tiles_(sweep.tiles), counts_(sweep.counts) {
#pragma GCC unroll 16
    for (std::size_t q = 0; q < kQuads; ++q) theta_[q] = hn::LoadDup128(kTag, sweep.theta + q * kQuad);
  }

  /// Each token's ratio, in all four of its lanes.
  [[nodiscard]] HWY_INLINE V ratios_at(std::size_t tile) const {
    const float* vectors = tiles_ + tile * kQuads * kLanes;
    V products[2];  // two chains, for half the latency
#pragma GCC unroll 16
    for (std::size_t q = 0; q < kQuads; ++q) {
      const V phi = hn::Load(kTag, vectors + q * kLanes);
      products[q % 2] = q < 2 ? hn::Mul(phi, theta_[q]) : hn::MulAdd(phi, theta_[q], products[q % 2]);
    }
    V p = kQuads > 1 ? hn::Add(products[0], products[1]) : products[0];
    p = hn::Add(p, Shuffle1032(p));
    p = hn::Add(p, Shuffle2301(p));
    const auto owners = IndicesFromVec(kTag, hn::ShiftRight<2>(hn::Iota(kLaneNumbers, 0)));
    return ratio_of(kTag, TableLookupLanes(hn::LoadDup128(kTag, counts_ + tile * kTileTokens), owners), p);
  }

  HWY_INLINE void add(std::size_t tile, V ratios, V* sums) const {
    const float* vectors = tiles_ + tile * kQuads * kLanes;
#pragma GCC unroll 16
    for (std::size_t q = 0; q < kQuads; ++q)
      sums[q] = hn::MulAdd(hn::Load(kTag, vectors + q * kLanes), ratios, sums[q]);
  }

  const float* HWY_RESTRICT tiles_;
  const float* HWY_RESTRICT counts_;
  V theta_[kQuads];
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
