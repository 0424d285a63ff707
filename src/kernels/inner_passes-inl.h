// Finds one document's θ from its rows of Φ. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_INNER_PASSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#undef TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#else
#define TOPICSMITH_KERNELS_INNER_PASSES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "topicsmith/kernels/tile_sweep-inl.h"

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
        rows(ratios + padded(max_tokens) + kRowPadding) {}

  /// With one spare row.
  static std::size_t floats(std::size_t max_topics, std::size_t max_tokens) {
    return 5 * padded(max_topics) + padded(max_tokens) * (2 + padded(max_topics)) + kRowPadding;
  }

  [[nodiscard]] HWY_INLINE std::size_t stride() const { return vectors_for(topics) * kLanes; }

  HWY_INLINE void take_counts(const SparseMatrix& all, Range cells) {
    const auto values = std::span(all.values).subspan(cells.begin, cells.size());
    token_ids = std::span(all.columns).subspan(cells.begin, cells.size());
    tokens = (values.size() + kGroupSize - 1) / kGroupSize * kGroupSize;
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
  float* ratios;               // out
  float* rows;                 // tokens × stride
  const float* phi = nullptr;  // a Φ in full, whose own rows are read in place of those
  Upcoming upcoming;
};

template <class Kind>
constexpr Sweeper sweeper_of() {
  return {Kind::prepare, Kind::count_topics, Kind::find_ratios};
}

/// Longer rows do not fit in the registers. An x86 without 256-bit vectors is rare enough to use the general code.
template <std::size_t kVectors = (kLanes >= 8 || !HWY_ARCH_X86) ? std::max<std::size_t>(kLanes, 8) : 0>
Sweeper row_sweeper(std::size_t vectors) {
  if constexpr (kVectors * kLanes <= kMaxQuads * kQuad) {
    return sweeper_of<RowSweep<0>>();
  } else {
    if (vectors != kVectors) return row_sweeper<kVectors - 1>(vectors);
    return sweeper_of<RowSweep<kVectors>>();
  }
}

template <std::size_t kQuads = kMaxQuads>
Sweeper sweeper_for(std::size_t topics) {
  if constexpr (kQuads == 0) {
    return row_sweeper(vectors_for(topics));
  } else {
    if (quads_for(topics) != kQuads) return sweeper_for<kQuads - 1>(topics);
    return sweeper_of<TileSweep<kQuads>>();
  }
}

class InnerPasses {
 public:
  InnerPasses(PackedDocument& document, const InnerRules& rules)
      : document_(document), rules_(rules), sweeper_(sweeper_for(document.topics)), sweep_{list_rows(document),
                                                                                           document.counts,
                                                                                           document.theta,
                                                                                           document.ratios,
                                                                                           document.n_td,
                                                                                           document.tokens,
                                                                                           vectors_for(document.topics),
                                                                                           document.upcoming} {}

  DocumentFit run() {
    sweeper_.prepare(sweep_);
    const float length = rules_.hook ? total(document_.counts, padded(document_.tokens)) : 0;
    for (int pass = 0; pass < rules_.passes; ++pass) {
      if (pass > 0 || !document_.counted) sweeper_.count_topics(sweep_);
      const float counted = total(document_.n_td, stride());
      if (!(counted > 0)) break;  // no token is possible under any topic
      if (rules_.hook) {
        regularize(pass, length);
      } else {
        normalize(document_.n_td, counted);
      }
      if (pass > 0 && moved_ < rules_.tolerance) break;
    }
    document_.upcoming = sweep_.upcoming;
    return score();
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t stride() const { return sweep_.vectors * kLanes; }

  /// The last group is filled with a row whose count there is 0.
  static const float* const* list_rows(const PackedDocument& document) {
    thread_local std::vector<const float*> rows;
    if (rows.size() < document.tokens) rows.resize(document.tokens);
    const std::span<const std::uint32_t> tokens = document.token_ids;
    const float* phi = document.phi;
    const std::size_t stride = phi != nullptr ? padded(document.topics) : document.stride();
    const float* first = phi != nullptr ? phi : document.rows;
    for (std::size_t i = 0; i < tokens.size(); ++i) rows[i] = first + (phi != nullptr ? tokens[i] : i) * stride;
    for (std::size_t i = tokens.size(); i < document.tokens; ++i) rows[i] = rows[i - 1];
    return rows.data();
  }

  /// Of the positive values.
  static HWY_INLINE float total(const float* values, std::size_t size) {
    Vector sum = hn::Zero(kFloats);
    for (std::size_t i = 0; i < size; i += kLanes) {
      sum = hn::Add(sum, hn::Max(hn::Load(kFloats, values + i), hn::Zero(kFloats)));
    }
    return sum_of_lanes(sum);
  }

  /// θ = values / sum. False, with θ unchanged, if no value is positive.
  HWY_INLINE bool normalize(const float* HWY_RESTRICT values, float sum) {
    if (sum < std::numeric_limits<float>::min()) return false;
    // Σ_t n_td is the document's length in every pass. A branch on that lets the next sweep start before it is summed.
    if (!(std::abs(sum * scale_ - 1) < 4e-7F)) scale_ = 1 / sum;
    const Vector scale = hn::Set(kFloats, scale_);
    Vector moved = hn::Zero(kFloats);
    for (std::size_t t = 0; t < stride(); t += kLanes) {
      const Vector share = hn::Mul(hn::Load(kFloats, values + t), scale);
      const Vector kept = hn::IfThenElseZero(hn::Ge(share, hn::Set(kFloats, kMinProbability)), share);
      moved = hn::Add(moved, hn::AbsDiff(kept, hn::Load(kFloats, document_.theta + t)));
      hn::Store(kept, kFloats, document_.theta + t);
    }
    if (rules_.tolerance > 0) moved_ = sum_of_lanes(moved);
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
                 sweep_.rows,
                 {document_.memo, theta.size()}},
                {document_.regularized, theta.size()});
    if (normalize(document_.regularized, total(document_.regularized, stride()))) return;
    std::ranges::fill(theta, 0.0F);
    theta[static_cast<std::size_t>(std::ranges::max_element(n_td) - n_td.begin())] = 1;
  }

  DocumentFit score() {
    const std::size_t tokens = document_.tokens;
    sweeper_.find_ratios(sweep_);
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
    return {sum_of_lanes(log_likelihood), sum_of_lanes(explained),
            !hn::AllFalse(kFloats, hn::Gt(lost, hn::Zero(kFloats)))};
  }

  PackedDocument& document_;
  const InnerRules& rules_;
  Sweeper sweeper_;
  Sweep sweep_;
  float scale_ = 0;  // 1 / the last sum that θ was divided by
  float moved_ = 1;  // Σ_t |Δθ_t| in the last pass
};

inline HWY_NOINLINE DocumentFit run_inner_passes(PackedDocument& document, const InnerRules& rules) {
  return InnerPasses(document, rules).run();
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
