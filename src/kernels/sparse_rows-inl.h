// Reads the rows of a SparsePhi. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_SPARSE_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_SPARSE_ROWS_INL_H
#undef TOPICSMITH_KERNELS_SPARSE_ROWS_INL_H
#else
#define TOPICSMITH_KERNELS_SPARSE_ROWS_INL_H
#endif

#include <vector>

#include "topicsmith/kernels/rows-inl.h"
#include "topicsmith/kernels/sparse_phi.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

/// Asks for the rows of the cells after this one: first for where they lie, and later for the rows.
HWY_INLINE void prefetch_rows(const SparsePhi& phi, std::span<const std::uint32_t> tokens, std::size_t cell) {
  constexpr std::size_t kAhead = 8;
  const std::uint32_t far = tokens[std::min(cell + 2 * kAhead, tokens.size() - 1)];
  __builtin_prefetch(&phi.offsets[far]);
  __builtin_prefetch(&phi.frequencies[far]);
  const Range near = phi.entries(tokens[std::min(cell + kAhead, tokens.size() - 1)]);
  if (phi.is_full(near)) {
    prefetch_row(phi.excess.data() + near.begin, std::min<std::size_t>(near.size(), 256) / kLanes);
    return;
  }
  __builtin_prefetch(phi.columns.data() + near.begin);
  __builtin_prefetch(phi.columns.data() + near.end);
  for (const std::size_t entry : {near.begin, (near.begin + near.end) / 2, near.end})
    __builtin_prefetch(phi.excess.data() + entry);
}

/// sum += weight · the token's excess.
HWY_INLINE void add_excess(const SparsePhi& phi, std::size_t token, float weight, float* HWY_RESTRICT sum) {
  const Range entries = phi.entries(token);
  const float* HWY_RESTRICT excess = phi.excess.data() + entries.begin;
  if (phi.is_full(entries)) {
    const Vector weights = hn::Set(kFloats, weight);
    for (std::size_t t = 0, topics = phi.topics(); t < topics; t += kLanes) {
      hn::Store(hn::MulAdd(hn::LoadU(kFloats, excess + t), weights, hn::Load(kFloats, sum + t)), kFloats, sum + t);
    }
    return;
  }
  const std::uint16_t* HWY_RESTRICT columns = phi.columns.data() + entries.begin;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < entries.size(); ++i) sum[columns[i]] += weight * excess[i];
}

HWY_INLINE void expand(const SparsePhi& phi, std::size_t token, float* HWY_RESTRICT row) {
  const float* a = phi.floors[2 * phi.modality(token)].data();
  const float* b = a + phi.floors.stride();
  const Vector frequency = hn::Set(kFloats, phi.frequencies[token]);
  for (std::size_t t = 0, topics = phi.topics(); t < topics; t += kLanes) {
    hn::Store(hn::MulAdd(frequency, hn::Load(kFloats, b + t), hn::Load(kFloats, a + t)), kFloats, row + t);
  }
  add_excess(phi, token, 1, row);
}

/// Σ_w weight_w φ_wt, with the floors added once at the end.
class RowSum {
 public:
  explicit RowSum(const SparsePhi& phi) : phi_(phi), floor_weights_(phi.floors.rows) {}

  HWY_INLINE void begin(float* sum) {
    sum_ = sum;
    fill_zeros(sum, vectors_for(phi_.topics()));
    std::ranges::fill(floor_weights_, 0.0F);
  }

  HWY_INLINE void add(std::size_t token, float weight) {
    const std::size_t modality = phi_.modality(token);
    floor_weights_[2 * modality] += weight;
    floor_weights_[2 * modality + 1] += weight * phi_.frequencies[token];
    if (const Range entries = phi_.entries(token); phi_.is_full(entries)) {
      waiting_[waiting_count_++] = {phi_.excess.data() + entries.begin, weight};
      if (waiting_count_ == kAtOnce) add_waiting();
    } else {
      add_excess(phi_, token, weight, sum_);
    }
  }

  HWY_INLINE void end() {
    if (waiting_count_ > 0) add_waiting();
    for (std::size_t i = 0; i < floor_weights_.size(); ++i) {
      const Vector weight = hn::Set(kFloats, floor_weights_[i]);
      const float* floor = phi_.floors[i].data();
      for (std::size_t t = 0; t < phi_.topics(); t += kLanes) {
        hn::Store(hn::MulAdd(hn::Load(kFloats, floor + t), weight, hn::Load(kFloats, sum_ + t)), kFloats, sum_ + t);
      }
    }
  }

 private:
  static constexpr std::size_t kAtOnce = 6;  // full rows, which share the loads and stores of the sum

  HWY_INLINE void add_waiting() {
    const float* rows[kAtOnce];
    Vector weights[kAtOnce];
    for (std::size_t i = 0; i < kAtOnce; ++i) {
      rows[i] = waiting_[i < waiting_count_ ? i : 0].row;
      weights[i] = hn::Set(kFloats, i < waiting_count_ ? waiting_[i].weight : 0);
    }
    float* HWY_RESTRICT sum = sum_;
    for (std::size_t t = 0, topics = phi_.topics(); t < topics; t += kLanes) {
      Vector total = hn::Load(kFloats, sum + t);
#pragma GCC unroll 6
      for (std::size_t i = 0; i < kAtOnce; ++i) total = hn::MulAdd(hn::LoadU(kFloats, rows[i] + t), weights[i], total);
      hn::Store(total, kFloats, sum + t);
    }
    waiting_count_ = 0;
  }

  const SparsePhi& phi_;
  std::vector<float> floor_weights_;
  float* sum_ = nullptr;
  WeightedRow waiting_[kAtOnce]{};
  std::size_t waiting_count_ = 0;
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
