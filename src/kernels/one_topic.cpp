#include "topicsmith/kernels/one_topic.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/one_topic.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "topicsmith/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

/// ln x within 0.005, for x from 1, in a few instructions. A float's bits, read as a whole number, are
/// its binary logarithm but for a bow between the powers of 2, which a parabola fills.
HWY_INLINE Vector rough_log(Vector x) {
  const hn::RebindToSigned<Floats> integers;
  const auto bits = hn::Sub(hn::BitCast(integers, x), hn::Set(integers, 127 << 23));
  const Vector unit = hn::Set(kFloats, 0x1p-23F);
  const Vector line = hn::Mul(hn::ConvertTo(kFloats, bits), unit);
  const Vector fraction = hn::Mul(hn::ConvertTo(kFloats, hn::And(bits, hn::Set(integers, (1 << 23) - 1))), unit);
  const Vector bow = hn::NegMulAdd(fraction, fraction, fraction);
  return hn::MulAdd(bow, hn::Set(kFloats, 0.2402F), hn::Mul(line, hn::Set(kFloats, std::numbers::ln2_v<float>)));
}

/// ‖row‖₂ / ‖row‖₁ over its first values; 0 for zeros.
HWY_INLINE Vector concentration(const float* row, std::size_t count) {
  Vector sum = hn::Zero(kFloats);
  Vector squares = hn::Zero(kFloats);
  for (std::size_t t = 0; t < count; t += kLanes) {
    const Vector value = hn::IfThenElseZero(hn::FirstN(kFloats, count - t), hn::Load(kFloats, row + t));
    sum = hn::Add(sum, value);
    squares = hn::MulAdd(value, value, squares);
  }
  return hn::Div(hn::Sqrt(hn::SumOfLanes(kFloats, squares)),
                 hn::Max(hn::SumOfLanes(kFloats, sum), hn::Set(kFloats, kMinProbability)));
}

void score_subjects(const InnerPass& pass, const float* lifts, std::size_t subjects, float* HWY_RESTRICT scores) {
  fill_zeros(scores, vectors_for(subjects));
  for (std::size_t i = 0; i < pass.tokens.size(); ++i) {
    const float* row = pass.rows[i];
    const Vector lift = hn::Set(kFloats, lifts[i]);
    const Vector weight = hn::Mul(hn::Set(kFloats, pass.counts[i]), concentration(row, subjects));
    for (std::size_t t = 0; t < subjects; t += kLanes) {
      const Vector odds = hn::MulAdd(hn::Load(kFloats, row + t), lift, hn::Set(kFloats, 1.0F));
      hn::Store(hn::MulAdd(weight, rough_log(odds), hn::Load(kFloats, scores + t)), kFloats, scores + t);
    }
  }
}

void find_posterior(const InnerPass& pass, const float* lifts, std::size_t subjects, float sharpness,
                    float* HWY_RESTRICT scores) {
  score_subjects(pass, lifts, subjects, scores);
  const auto counted = [&](std::size_t t) HWY_ATTR {
    return hn::And(hn::FirstN(kFloats, subjects - t), hn::Gt(hn::Load(kFloats, &pass.n_td[t]), hn::Zero(kFloats)));
  };
  Vector best = hn::Zero(kFloats);
  for (std::size_t t = 0; t < subjects; t += kLanes)
    best = hn::Max(best, hn::IfThenElseZero(counted(t), hn::Load(kFloats, scores + t)));
  best = hn::MaxOfLanes(kFloats, best);
  Vector sum = hn::Zero(kFloats);
  for (std::size_t t = 0; t < subjects; t += kLanes) {
    const Vector gap = hn::Mul(hn::Sub(hn::Load(kFloats, scores + t), best), hn::Set(kFloats, sharpness));
    const Vector bounded = hn::Clamp(gap, hn::Set(kFloats, -30.0F), hn::Zero(kFloats));  // clear of denormals
    const Vector odds = hn::IfThenElseZero(counted(t), hn::Exp(kFloats, bounded));
    hn::Store(odds, kFloats, scores + t);
    sum = hn::Add(sum, odds);
  }
  sum = hn::Max(hn::SumOfLanes(kFloats, sum), hn::Set(kFloats, 1.0F));  // which the best alone gives, if there is one
  for (std::size_t t = 0; t < subjects; t += kLanes)
    hn::Store(hn::Div(hn::Load(kFloats, scores + t), sum), kFloats, scores + t);
}

void move_to_posterior(const float* n_td, const float* posterior, std::size_t subjects, float share, float* sum) {
  const auto own = [&](std::size_t t) HWY_ATTR {
    return hn::IfThenElseZero(hn::FirstN(kFloats, subjects - t), hn::Load(kFloats, n_td + t));
  };
  Vector total = hn::Zero(kFloats);
  for (std::size_t t = 0; t < subjects; t += kLanes) total = hn::Add(total, own(t));
  total = hn::SumOfLanes(kFloats, total);
  for (std::size_t t = 0; t < subjects; t += kLanes) {
    const Vector gap = hn::MulSub(hn::Load(kFloats, posterior + t), total, own(t));
    hn::Store(hn::MulAdd(gap, hn::Set(kFloats, share), hn::Load(kFloats, sum + t)), kFloats, sum + t);
  }
}

}  // namespace
}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(find_posterior);
HWY_EXPORT(move_to_posterior);

void one_topic_posterior(const InnerPass& pass, std::span<const float> lifts, float sharpness,
                         std::span<float> posterior) {
  HWY_DYNAMIC_DISPATCH(find_posterior)(pass, lifts.data(), posterior.size(), sharpness, posterior.data());
}

void move_counts(const InnerPass& pass, std::span<const float> posterior, float share, std::span<float> sum) {
  HWY_DYNAMIC_DISPATCH(move_to_posterior)(pass.n_td.data(), posterior.data(), posterior.size(), share, sum.data());
}

}  // namespace topicsmith::kernels
#endif
