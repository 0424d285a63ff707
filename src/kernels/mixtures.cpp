#include "topicsmith/kernels/mixtures.h"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/mixtures.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "topicsmith/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

// Four tokens share one horizontal sum and one division.
using Group = hn::CappedTag<float, 4>;
constexpr Group kGroup;
constexpr std::size_t kGroupSize = hn::MaxLanes(kGroup);

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE hn::Vec<Group> sum_each(const Vector* vectors) { return vectors[0]; }
#else
template <class Tag>
HWY_INLINE hn::Vec<Group> add_quarters(Tag /*tag*/, hn::Vec<Tag> vector) {
  if constexpr (hn::MaxLanes(Tag()) == kGroupSize) {
    return vector;
  } else {
    const hn::Half<Tag> half;
    return add_quarters(half, hn::Add(hn::LowerHalf(half, vector), hn::UpperHalf(half, vector)));
  }
}

/// Lane i of the result is the sum of all lanes of vectors[i].
HWY_INLINE hn::Vec<Group> sum_each(const Vector* vectors) {
  const hn::Repartition<std::uint64_t, Floats> pairs;
  const auto ab = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(kFloats, vectors[0], vectors[1]),
                                             hn::InterleaveUpper(kFloats, vectors[0], vectors[1])));
  const auto cd = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(kFloats, vectors[2], vectors[3]),
                                             hn::InterleaveUpper(kFloats, vectors[2], vectors[3])));
  return add_quarters(kFloats, hn::Add(hn::BitCast(kFloats, hn::InterleaveLower(pairs, ab, cd)),
                                       hn::BitCast(kFloats, hn::InterleaveUpper(pairs, ab, cd))));
}
#endif

/// One sweep over a document's packed rows of Φ: ratio_w = n_dw / (φ_w · θ), and sum = Σ_w ratio_w φ_w.
/// With kVectors > 0 the row length is a constant and the sum stays in registers.
template <std::size_t kVectors>
struct Sweep {
  const float* HWY_RESTRICT rows;
  const float* HWY_RESTRICT counts;
  const float* HWY_RESTRICT theta;
  float* HWY_RESTRICT ratios;
  float* HWY_RESTRICT sum;
  std::size_t vectors;

  using Sums = Vector[std::max<std::size_t>(kVectors, 1)];

  /// Stores p(w|d) for the group at `ahead`, and adds up the group at `behind`, whose ratios are known.
  template <bool kMultiply, bool kAdd>
  HWY_INLINE void step(std::size_t ahead, std::size_t behind, Sums& sums) const {
    const std::size_t stride = (kVectors > 0 ? kVectors : vectors) * kLanes;
    Vector products[kGroupSize];
    Vector weights[kGroupSize];
    for (std::size_t i = 0; i < kGroupSize; ++i) {
      products[i] = hn::Zero(kFloats);
      if constexpr (kAdd) weights[i] = hn::Set(kFloats, ratios[behind + i]);
    }
#pragma GCC unroll 8
    for (std::size_t t = 0; t < stride; t += kLanes) {
      if constexpr (kMultiply) {
        const Vector shares = hn::Load(kFloats, theta + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          products[i] = hn::MulAdd(hn::Load(kFloats, rows + (ahead + i) * stride + t), shares, products[i]);
        }
      }
      if constexpr (kAdd) {
        Vector total = kVectors > 0 ? sums[t / kLanes] : hn::Load(kFloats, sum + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          total = hn::MulAdd(hn::Load(kFloats, rows + (behind + i) * stride + t), weights[i], total);
        }
        if constexpr (kVectors > 0) {
          sums[t / kLanes] = total;
        } else {
          hn::Store(total, kFloats, sum + t);
        }
      }
    }
    if constexpr (kMultiply) hn::Store(sum_each(products), kGroup, ratios + ahead);
  }

  /// Turns a group's p(w|d) into its ratios.
  HWY_INLINE void divide(std::size_t first) const {
    const auto p = hn::Load(kGroup, ratios + first);
    const auto possible = hn::Ge(p, hn::Set(kGroup, kMinProbability));
    hn::Store(hn::IfThenElseZero(possible, hn::Div(hn::Load(kGroup, counts + first), p)), kGroup, ratios + first);
  }

  HWY_INLINE void find_ratios(std::size_t tokens) const {
    Sums unused;
    for (std::size_t i = 0; i < tokens; i += kGroupSize) step<true, false>(i, 0, unused);
    for (std::size_t i = 0; i < tokens; i += kGroupSize) divide(i);
  }

  /// A pipeline of product, division and sum. Each trails the one before by enough groups to hide its latency, and by
  /// few enough to find the rows still cached.
  HWY_INLINE void run(std::size_t tokens) const {
    constexpr std::size_t kLag = kGroupSize * (kVectors == 0 ? 1 : 2);
    Sums sums;
    for (Vector& total : sums) total = hn::Zero(kFloats);
    if constexpr (kVectors == 0) fill_zeros(sum, vectors);
    const std::size_t head = std::min(tokens, 2 * kLag);
    const std::size_t divided = head / 2 / kGroupSize * kGroupSize;
    for (std::size_t i = 0; i < head; i += kGroupSize) step<true, false>(i, 0, sums);
    for (std::size_t i = 0; i < divided; i += kGroupSize) divide(i);
    for (std::size_t i = head; i < tokens; i += kGroupSize) {
      divide(i - kLag);
      step<true, true>(i, i - 2 * kLag, sums);
    }
    for (std::size_t i = tokens - head + divided; i < tokens; i += kGroupSize) divide(i);
    for (std::size_t i = tokens - head; i < tokens; i += kGroupSize) step<false, true>(0, i, sums);
    for (std::size_t k = 0; k < kVectors; ++k) hn::Store(sums[k], kFloats, sum + k * kLanes);
  }
};

/// Fits documents one by one.
template <std::size_t kVectors>
class MixtureFitter {
 public:
  MixtureFitter(const MixtureJob& job, float* memory, std::size_t max_tokens)
      : job_(job),
        vectors_(vectors_for(job.phi.columns)),
        n_td_(memory),
        regularized_(n_td_ + job.phi.stride()),
        counts_(regularized_ + job.phi.stride()),
        ratios_(counts_ + padded(max_tokens)),
        rows_(ratios_ + padded(max_tokens)) {}

  void fit(std::size_t document) {
    const Range cells = job_.counts.cells(document);
    const std::span<float> theta = job_.theta[document];
    std::ranges::copy(job_.start[job_.start.rows == 1 ? 0 : document], theta.begin());
    gather(cells);
    const float length = job_.hook ? std::accumulate(counts_, counts_ + cells.size(), 0.0F) : 0;
    for (int pass = 0; pass < job_.passes; ++pass) {
      if (!count_topics(theta.data())) break;  // no token is possible under any topic
      if (job_.hook) {
        regularize({job_.first_document + document, pass, length, theta, {n_td_, theta.size()}}, theta);
      } else {
        normalize(n_td_, theta.data());
      }
    }
    job_.fits[document] = score(theta.data());
    std::copy_n(ratios_, cells.size(), job_.ratios.data() + cells.begin);
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t vectors() const { return kVectors > 0 ? kVectors : vectors_; }
  [[nodiscard]] HWY_INLINE std::size_t stride() const { return vectors() * kLanes; }

  /// Packs the document's rows of Φ side by side, and fills the last group with zeros.
  void gather(Range cells) {
    constexpr std::size_t kAhead = 8;
    const std::uint32_t* tokens = job_.counts.columns.data();
    const std::size_t last = job_.counts.columns.size() - 1;
    const MatrixView<const float> phi = job_.phi;
    float* HWY_RESTRICT packed = rows_;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell, packed += stride()) {
      prefetch_row(phi[tokens[std::min(cell + kAhead, last)]].data(), vectors());
      const float* row = phi[tokens[cell]].data();
      for (std::size_t k = 0; k < vectors(); ++k) {
        hn::Store(hn::Load(kFloats, row + k * kLanes), kFloats, packed + k * kLanes);
      }
    }
    tokens_ = (cells.size() + kGroupSize - 1) / kGroupSize * kGroupSize;
    fill_zeros(packed, (tokens_ - cells.size()) * vectors());
    std::copy_n(job_.counts.values.data() + cells.begin, cells.size(), counts_);
    std::fill(counts_ + cells.size(), counts_ + padded(cells.size()), 0.0F);
  }

  [[nodiscard]] HWY_INLINE Sweep<kVectors> sweep(const float* theta) const {
    return {rows_, counts_, theta, ratios_, n_td_, vectors_};
  }

  /// n_td = θ_t Σ_w ratio_w φ_wt. False if it is all zeros.
  HWY_INLINE bool count_topics(const float* theta) {
    sweep(theta).run(tokens_);
    Vector largest = hn::Zero(kFloats);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      const Vector count = hn::Mul(hn::Load(kFloats, n_td_ + t), hn::Load(kFloats, theta + t));
      hn::Store(count, kFloats, n_td_ + t);
      largest = hn::Max(largest, count);
    }
    return !hn::AllFalse(kFloats, hn::Gt(largest, hn::Zero(kFloats)));
  }

  /// θ = norm(values). False, with θ unchanged, if no value is positive.
  HWY_INLINE bool normalize(const float* HWY_RESTRICT values, float* HWY_RESTRICT theta) const {
    Vector sum = hn::Zero(kFloats);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      sum = hn::Add(sum, hn::Max(hn::Load(kFloats, values + t), hn::Zero(kFloats)));
    }
    sum = hn::SumOfLanes(kFloats, sum);
    if (hn::GetLane(sum) < std::numeric_limits<float>::min()) return false;
    const Vector scale = hn::Div(hn::Set(kFloats, 1.0F), sum);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      const Vector share = hn::Mul(hn::Load(kFloats, values + t), scale);
      hn::Store(hn::IfThenElseZero(hn::Ge(share, hn::Set(kFloats, kMinProbability)), share), kFloats, theta + t);
    }
    return true;
  }

  void regularize(const InnerPass& pass, std::span<float> theta) {
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      hn::Store(hn::Load(kFloats, n_td_ + t), kFloats, regularized_ + t);
    }
    job_.hook(pass, {regularized_, theta.size()});
    if (normalize(regularized_, theta.data())) return;
    std::ranges::fill(theta, 0.0F);
    theta[static_cast<std::size_t>(std::ranges::max_element(pass.n_td) - pass.n_td.begin())] = 1;
  }

  DocumentFit score(const float* theta) {
    sweep(theta).find_ratios(tokens_);
    std::fill(ratios_ + tokens_, ratios_ + padded(tokens_), 0.0F);
    Vector log_likelihood = hn::Zero(kFloats);
    Vector explained = hn::Zero(kFloats);
    Vector lost = hn::Zero(kFloats);
    for (std::size_t i = 0; i < tokens_; i += kLanes) {
      const Vector ratio = hn::Load(kFloats, ratios_ + i);
      const auto possible = hn::Gt(ratio, hn::Zero(kFloats));
      const Vector count = hn::IfThenElseZero(possible, hn::Load(kFloats, counts_ + i));
      const Vector p = hn::IfThenElse(possible, hn::Div(count, ratio), hn::Set(kFloats, 1.0F));
      log_likelihood = hn::MulAdd(count, hn::Log(kFloats, p), log_likelihood);
      explained = hn::Add(explained, count);
      lost = hn::Max(lost, hn::IfThenZeroElse(possible, hn::Load(kFloats, counts_ + i)));
    }
    return {hn::GetLane(hn::SumOfLanes(kFloats, log_likelihood)), hn::GetLane(hn::SumOfLanes(kFloats, explained)),
            !hn::AllFalse(kFloats, hn::Gt(lost, hn::Zero(kFloats)))};
  }

  const MixtureJob& job_;
  std::size_t vectors_;
  std::size_t tokens_ = 0;  // of the current document, rounded up to whole groups
  float* n_td_;
  float* regularized_;
  float* counts_;
  float* ratios_;
  float* rows_;
};

template <std::size_t kVectors>
void fit_with_width(const MixtureJob& job, Range documents, float* memory, std::size_t max_tokens) {
  if constexpr (kVectors > 0) {
    if (vectors_for(job.phi.columns) != kVectors) {
      fit_with_width<kVectors - 1>(job, documents, memory, max_tokens);
      return;
    }
  }
  MixtureFitter<kVectors> fitter(job, memory, max_tokens);
  for (std::size_t document = documents.begin; document < documents.end; ++document) fitter.fit(document);
}

}  // namespace

void fit_documents(const MixtureJob& job, Range documents, float* memory, std::size_t max_tokens) {
  // Longer rows do not fit in the registers. An x86 without 256-bit vectors is rare enough to use the general code.
  fit_with_width<(kLanes >= 8 || !HWY_ARCH_X86) ? 8 : 0>(job, documents, memory, max_tokens);
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(fit_documents);

void fit_mixtures(const MixtureJob& job, Range documents) {
  std::size_t max_tokens = 0;
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    max_tokens = std::max(max_tokens, job.counts.cells(document).size());
  }
  // Two topic vectors, two token vectors and the packed rows. Kept between calls, so that it stays in the cache.
  const std::size_t floats = 2 * job.phi.stride() + padded(max_tokens) * (2 + job.phi.stride());
  thread_local Matrix<float> scratch;
  if (scratch.columns() < floats) scratch = Matrix<float>(1, floats);
  HWY_DYNAMIC_DISPATCH(fit_documents)(job, documents, scratch.view().data, max_tokens);
}

}  // namespace topicsmith::kernels
#endif
