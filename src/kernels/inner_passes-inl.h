// Finds one document's θ from its packed rows of Φ. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_INNER_PASSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#undef TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#else
#define TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <numeric>

#include "topicsmith/kernels/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

/// A document in scratch memory, which stays in the cache from one document to the next.
struct PackedDocument {
  PackedDocument(float* memory, std::size_t max_topics, std::size_t max_tokens)
      : theta(memory),
        n_td(theta + padded(max_topics)),
        regularized(n_td + padded(max_topics)),
        memo(regularized + padded(max_topics)),
        counts(memo + padded(max_topics)),
        ratios(counts + padded(max_tokens)),
        rows(ratios + padded(max_tokens)) {}

  /// With one spare row.
  static std::size_t floats(std::size_t max_topics, std::size_t max_tokens) {
    return 5 * padded(max_topics) + padded(max_tokens) * (2 + padded(max_topics));
  }

  [[nodiscard]] HWY_INLINE std::size_t stride() const { return vectors_for(topics) * kLanes; }

  /// Once the rows are written: takes their counts, and fills the last group with zeros.
  HWY_INLINE void take_counts(const SparseMatrix& all, Range cells) {
    const auto values = std::span(all.values).subspan(cells.begin, cells.size());
    token_ids = std::span(all.columns).subspan(cells.begin, cells.size());
    tokens = (values.size() + kGroupSize - 1) / kGroupSize * kGroupSize;
    fill_zeros(rows + values.size() * stride(), (tokens - values.size()) * vectors_for(topics));
    std::ranges::copy(values, counts);
    std::fill(counts + values.size(), counts + padded(values.size()), 0.0F);
  }

  std::size_t number = 0;  // in the corpus
  std::size_t topics = 0;
  std::span<const std::uint16_t> shortlist;  // which topics those are, unless they are all
  std::span<const std::uint32_t> token_ids;
  std::size_t tokens = 0;  // rounded up to whole groups
  bool counted = false;    // n_td holds the first pass's counts already
  float* theta;            // in and out
  float* n_td;
  float* regularized;
  float* memo;
  float* counts;
  float* ratios;  // out
  float* rows;    // tokens × stride
};

template <std::size_t kVectors>
class InnerPasses {
 public:
  InnerPasses(const PackedDocument& document, const InnerRules& rules)
      : document_(document), rules_(rules), vectors_(vectors_for(document.topics)) {}

  DocumentFit run() {
    const float length = rules_.hook ? total(document_.counts, padded(document_.tokens)) : 0;
    for (int pass = 0; pass < rules_.passes; ++pass) {
      if (pass > 0 || !document_.counted) count_topics();
      if (!(total(document_.n_td, stride()) > 0)) break;  // no token is possible under any topic
      if (rules_.hook) {
        regularize(pass, length);
      } else {
        normalize(document_.n_td);
      }
      if (pass > 0 && moved_ < rules_.tolerance) break;
    }
    return score();
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t stride() const { return (kVectors > 0 ? kVectors : vectors_) * kLanes; }

  [[nodiscard]] HWY_INLINE Sweep<kVectors> sweep() const {
    return {document_.rows, document_.counts, document_.theta, document_.ratios, document_.n_td, vectors_};
  }

  /// Of the positive values.
  static HWY_INLINE float total(const float* values, std::size_t size) {
    Vector sum = hn::Zero(kFloats);
    for (std::size_t i = 0; i < size; i += kLanes) {
      sum = hn::Add(sum, hn::Max(hn::Load(kFloats, values + i), hn::Zero(kFloats)));
    }
    return hn::GetLane(hn::SumOfLanes(kFloats, sum));
  }

  /// n_td = θ_t Σ_w ratio_w φ_wt.
  HWY_INLINE void count_topics() {
    sweep().run(document_.tokens);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      hn::Store(hn::Mul(hn::Load(kFloats, document_.n_td + t), hn::Load(kFloats, document_.theta + t)), kFloats,
                document_.n_td + t);
    }
  }

  /// θ = norm(values). False, with θ unchanged, if no value is positive.
  HWY_INLINE bool normalize(const float* HWY_RESTRICT values) {
    const float sum = total(values, stride());
    if (sum < std::numeric_limits<float>::min()) return false;
    const Vector scale = hn::Set(kFloats, 1 / sum);
    Vector moved = hn::Zero(kFloats);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      const Vector share = hn::Mul(hn::Load(kFloats, values + t), scale);
      const Vector kept = hn::IfThenElseZero(hn::Ge(share, hn::Set(kFloats, kMinProbability)), share);
      moved = hn::Add(moved, hn::AbsDiff(kept, hn::Load(kFloats, document_.theta + t)));
      hn::Store(kept, kFloats, document_.theta + t);
    }
    if (rules_.tolerance > 0) moved_ = hn::GetLane(hn::SumOfLanes(kFloats, moved));
    return true;
  }

  void regularize(int pass, float length) {
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      hn::Store(hn::Load(kFloats, document_.n_td + t), kFloats, document_.regularized + t);
    }
    const std::span<float> theta(document_.theta, document_.topics);
    const std::span<const float> n_td(document_.n_td, document_.topics);
    rules_.hook({document_.number,
                 pass,
                 length,
                 theta,
                 n_td,
                 document_.shortlist,
                 document_.token_ids,
                 document_.counts,
                 document_.rows,
                 stride(),
                 {document_.memo, theta.size()}},
                {document_.regularized, theta.size()});
    if (normalize(document_.regularized)) return;
    std::ranges::fill(theta, 0.0F);
    theta[static_cast<std::size_t>(std::ranges::max_element(n_td) - n_td.begin())] = 1;
  }

  DocumentFit score() {
    const std::size_t tokens = document_.tokens;
    sweep().find_ratios(tokens);
    std::fill(document_.ratios + tokens, document_.ratios + padded(tokens), 0.0F);
    Vector log_likelihood = hn::Zero(kFloats);
    Vector explained = hn::Zero(kFloats);
    Vector lost = hn::Zero(kFloats);
    for (std::size_t i = 0; i < tokens; i += kLanes) {
      const Vector ratio = hn::Load(kFloats, document_.ratios + i);
      const auto possible = hn::Gt(ratio, hn::Zero(kFloats));
      const Vector count = hn::IfThenElseZero(possible, hn::Load(kFloats, document_.counts + i));
      const Vector p = hn::IfThenElse(possible, hn::Div(count, ratio), hn::Set(kFloats, 1.0F));
      log_likelihood = hn::MulAdd(count, hn::Log(kFloats, p), log_likelihood);
      explained = hn::Add(explained, count);
      lost = hn::Max(lost, hn::IfThenZeroElse(possible, hn::Load(kFloats, document_.counts + i)));
    }
    return {hn::GetLane(hn::SumOfLanes(kFloats, log_likelihood)), hn::GetLane(hn::SumOfLanes(kFloats, explained)),
            !hn::AllFalse(kFloats, hn::Gt(lost, hn::Zero(kFloats)))};
  }

  const PackedDocument document_;
  const InnerRules& rules_;
  std::size_t vectors_;
  float moved_ = 1;  // Σ_t |Δθ_t| in the last pass
};

/// Longer rows do not fit in the registers. An x86 without 256-bit vectors is rare enough to use the general code.
template <std::size_t kVectors = (kLanes >= 8 || !HWY_ARCH_X86) ? 8 : 0>
HWY_NOINLINE DocumentFit run_inner_passes(const PackedDocument& document, const InnerRules& rules) {
  if constexpr (kVectors > 0) {
    if (vectors_for(document.topics) != kVectors) return run_inner_passes<kVectors - 1>(document, rules);
  }
  return InnerPasses<kVectors>(document, rules).run();
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
