// Chooses a document's shortlist of topics and packs their columns of Φ. Highway includes this file once per
// instruction set.
#if defined(TOPICSMITH_KERNELS_SHORTLIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_SHORTLIST_INL_H
#undef TOPICSMITH_KERNELS_SHORTLIST_INL_H
#else
#define TOPICSMITH_KERNELS_SHORTLIST_INL_H
#endif

#include <bit>

#include "topicsmith/kernels/inner_passes-inl.h"
#include "topicsmith/kernels/sparse_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

class Shortlist {
 public:
  explicit Shortlist(const ShortlistJob& job)
      : job_(job),
        phi_(job.phi),
        sum_(job.phi),
        scores_(1, phi_.topics()),
        floors_(2, job.most_topics()),
        slots_(phi_.floors.stride()) {
    for (std::size_t i = 0; i < phi_.floors.rows; ++i) floor_sums_.push_back(total(phi_.floors[i]));
  }

  void pack(Range cells, PackedDocument& document) {
    score_topics(cells);
    choose(job_.listed_subjects(cells.size()));
    document.topics = topics_.size();
    document.shortlist = topics_;
    gather_excess(cells, document);
    add_floors(cells, document);
    document.take_counts(job_.counts, cells);
    for (float* values : {document.theta, document.n_td}) fill_zeros(values, vectors_for(document.topics));
    for (std::size_t k = 0; k < topics_.size(); ++k) document.n_td[k] = scores_[0][topics_[k]];
    document.counted = true;
  }

 private:
  static HWY_INLINE float total(std::span<const float> values) {
    Vector sums[2] = {hn::Zero(kFloats), hn::Zero(kFloats)};
    std::size_t i = 0;
    for (; i + 2 * kLanes <= values.size(); i += 2 * kLanes) {
      for (std::size_t k = 0; k < 2; ++k) sums[k] = hn::Add(sums[k], hn::LoadU(kFloats, &values[i + k * kLanes]));
    }
    const float most = i == 0 ? 0 : sum_of_lanes(hn::Add(sums[0], sums[1]));
    return std::accumulate(values.data() + i, values.data() + values.size(), most);
  }

  /// The first inner pass, from equal shares, is over all topics: n_td = Σ_w n_dw φ_wt / Σ_s φ_ws.
  void score_topics(Range cells) {
    sum_.begin(scores_[0].data());
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      prefetch_rows(phi_, job_.counts.columns, cell);
      const std::uint32_t token = job_.counts.columns[cell];
      const std::size_t floor = 2 * phi_.modality(token);
      const float all = total(phi_.excess.subspan(phi_.offsets[token], phi_.entries(token).size())) +
                        floor_sums_[floor] + phi_.frequencies[token] * floor_sums_[floor + 1];
      sum_.add(token, all < kMinProbability ? 0 : job_.counts.values[cell] / all);
    }
    sum_.end();
  }

  [[nodiscard]] std::size_t count_above(std::uint32_t bits) const {
    const Vector least = hn::Set(kFloats, std::bit_cast<float>(bits));
    std::size_t count = 0;
    for (std::size_t t = 0; t < job_.subjects; t += kLanes) {
      count += hn::CountTrue(kFloats, hn::Gt(hn::Load(kFloats, scores_[0].data() + t), least));
    }
    return count;
  }

  void list_above(float least) {
    topics_.clear();
    for (std::size_t first = 0; first < job_.subjects; first += 64) {
      std::uint64_t chosen = 0;
      for (std::size_t t = first; t < std::min(first + 64, job_.subjects); t += kLanes) {
        std::uint8_t bytes[8] = {};
        hn::StoreMaskBits(kFloats, hn::Gt(hn::Load(kFloats, scores_[0].data() + t), hn::Set(kFloats, least)), bytes);
        chosen |= (bytes[0] | std::uint64_t{bytes[1]} << 8) << (t - first);
      }
      for (; chosen != 0; chosen &= chosen - 1)
        topics_.push_back(static_cast<std::uint16_t>(first + std::countr_zero(chosen)));
    }
  }

  /// Nearly `count` subjects with the highest scores. Positive floats are ordered as their bits, so a bisection of
  /// those finds the cut with no sorting.
  void choose(std::size_t count) {
    constexpr std::size_t kSlack = 2;
    const std::span<float> scores = scores_[0];
    backgrounds_.assign(scores.begin() + static_cast<std::ptrdiff_t>(job_.subjects), scores.end());
    std::ranges::fill(scores.subspan(job_.subjects), 0.0F);
    std::uint32_t cut = 0;
    for (auto high = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max()); high - cut > 1;) {
      const std::uint32_t middle = cut + (high - cut) / 2;
      const std::size_t above = count_above(middle);
      (above + kSlack < count ? high : cut) = middle;
      if (above <= count && above + kSlack >= count) break;
    }
    list_above(std::bit_cast<float>(cut));
    if (topics_.size() > count) {  // many are tied at the cut
      std::ranges::stable_sort(topics_, std::greater(), [&](std::uint16_t t) { return scores[t]; });
      topics_.resize(count);
      std::ranges::sort(topics_);
    }
    if (topics_.empty()) topics_.push_back(0);  // an empty document
    std::ranges::copy(backgrounds_, scores.subspan(job_.subjects).begin());
    for (std::size_t t = job_.subjects; t < scores.size(); ++t) topics_.push_back(static_cast<std::uint16_t>(t));
  }

  /// The other topics' entries go to the start of the next row, which is cleared later, so the loop needs no branch.
  void gather_excess(Range cells, const PackedDocument& document) {
    const std::size_t stride = document.stride();
    std::ranges::fill(slots_, static_cast<std::uint16_t>(stride));
    for (std::size_t k = 0; k < topics_.size(); ++k) slots_[topics_[k]] = static_cast<std::uint16_t>(k);
    const std::uint16_t* HWY_RESTRICT slots = slots_.data();
    const std::uint16_t* HWY_RESTRICT topics = topics_.data();
    float* HWY_RESTRICT row = document.rows;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell, row += stride) {
      const Range entries = phi_.entries(job_.counts.columns[cell]);
      const float* HWY_RESTRICT excess = phi_.excess.data() + entries.begin;
      const std::uint16_t* HWY_RESTRICT columns = phi_.columns.data() + entries.begin;
      fill_zeros(row, stride / kLanes);
      if (phi_.is_full(entries)) {
#pragma GCC unroll 4
        for (std::size_t k = 0; k < document.topics; ++k) row[k] = excess[topics[k]];
      } else {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < entries.size(); ++i) row[slots[columns[i]]] = excess[i];
      }
    }
  }

  void add_floors(Range cells, const PackedDocument& document) {
    const std::size_t stride = document.stride();
    float* HWY_RESTRICT a = floors_[0].data();
    float* HWY_RESTRICT b = floors_[1].data();
    std::size_t gathered = phi_.modality_ends.size();
    float* HWY_RESTRICT row = document.rows;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell, row += stride) {
      const std::uint32_t token = job_.counts.columns[cell];
      if (const std::size_t modality = phi_.modality(token); std::exchange(gathered, modality) != modality) {
        for (std::size_t k = 0; k < stride; ++k) {
          a[k] = k < topics_.size() ? phi_.floors[2 * modality][topics_[k]] : 0;
          b[k] = k < topics_.size() ? phi_.floors[2 * modality + 1][topics_[k]] : 0;
        }
      }
      const Vector frequency = hn::Set(kFloats, phi_.frequencies[token]);
      for (std::size_t k = 0; k < stride; k += kLanes) {
        const Vector floor = hn::MulAdd(frequency, hn::Load(kFloats, b + k), hn::Load(kFloats, a + k));
        hn::Store(hn::Add(floor, hn::Load(kFloats, row + k)), kFloats, row + k);
      }
    }
  }

  const ShortlistJob& job_;
  const SparsePhi& phi_;
  RowSum sum_;
  Matrix<float> scores_;
  Matrix<float> floors_;               // a and b of the listed topics
  std::vector<std::uint16_t> slots_;   // by topic: its place on the list
  std::vector<std::uint16_t> topics_;  // the list, subjects first
  std::vector<float> floor_sums_;      // Σ_t of each row of Φ's floors
  std::vector<float> backgrounds_;     // their scores
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
