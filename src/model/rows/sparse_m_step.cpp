#include "topicsmith/model/rows/sparse_m_step.h"

#include <numeric>

#include "topicsmith/model/m_step.h"

namespace topicsmith {
namespace {

constexpr std::size_t kRowGrain = 512;

/// Without keeping the old values, so that the old array and the new one are never held together.
template <class T>
void resize_anew(std::vector<T>& values, std::size_t size) {
  if (size > values.capacity()) values = std::vector<T>();
  values.resize(size);
}

/// The counters of one modality.
struct ModalityCounters {
  /// Calls `visit(topic, count, the part of it that stays)`.
  void for_each(std::size_t token, const auto& visit) const {
    const float* a = negligible[2 * modality].data();
    const float* b = negligible[2 * modality + 1].data();
    const float frequency = phi.frequencies[token];
    counters.for_each(token, [&](std::size_t t, float n_wt) {
      const float left = n_wt - discounts[t];
      visit(t, n_wt, left > a[t] + frequency * b[t] ? left : 0);
    });
  }

  [[nodiscard]] Range rows() const {
    return {modality == 0 ? 0 : phi.modality_ends[modality - 1], phi.modality_ends[modality]};
  }

  /// Puts each row's length after its offset, and sums the counts that stay and those that leave, in pairs by topic.
  void measure_rows(Range tokens, std::span<double> sums) const {
    for (std::size_t w = tokens.begin; w < tokens.end; ++w) {
      std::size_t kept = 0;
      for_each(w, [&](std::size_t t, float n_wt, float own) {
        sums[2 * t] += own;
        sums[2 * t + 1] += n_wt - own;
        kept += own > 0 ? 1 : 0;
      });
      phi.offsets[w + 1] = stored_length(kept, negligible.columns);
    }
  }

  /// Each entry of a short row is written, and kept only if it stays, since a branch could not be predicted.
  void write_rows(Range tokens, std::span<const float> scales) const {
    std::vector<std::uint16_t> staying(scales.size() + 1);
    std::vector<float> values(scales.size() + 1);
    for (std::size_t w = tokens.begin; w < tokens.end; ++w) {
      const std::size_t length = phi.offsets[w + 1] - phi.offsets[w];
      std::uint16_t* columns = phi.columns.data() + phi.offsets[w];
      float* excess = phi.excess.data() + phi.offsets[w];
      if (length == padded(scales.size())) {
        std::iota(columns, columns + length, std::uint16_t{0});
        std::fill_n(excess, length, 0.0F);
        for_each(w, [&](std::size_t t, float /*n_wt*/, float own) { excess[t] = own * scales[t]; });
        continue;
      }
      std::size_t size = 0;
      for_each(w, [&](std::size_t t, float /*n_wt*/, float own) {
        staying[size] = static_cast<std::uint16_t>(t);
        values[size] = own * scales[t];
        size += own > 0 ? 1 : 0;
      });
      std::copy_n(staying.begin(), length, columns);
      std::copy_n(values.begin(), length, excess);
    }
  }

  const SparseCounters& counters;
  MatrixView<const float> negligible;
  PhiArrays& phi;
  std::size_t modality;
  std::span<const float> discounts;
};

}  // namespace

// Two sweeps over the counters: the first finds Z_t and each row's length, so that the second can write the rows in
// parallel, each to its own place.
std::vector<std::size_t> sparse_m_step(const SparseCounters& counters, MatrixView<const float> negligible,
                                       MatrixView<const float> discounts, MatrixView<float> priors,
                                       std::span<const Topic> topics, PhiArrays& phi, const Context& context) {
  Matrix<float> scales(phi.modality_ends.size(), topics.size());  // 1 / Z_t
  std::vector<std::size_t> emptied;
  for (std::size_t m = 0; m < scales.rows(); ++m) {
    const ModalityCounters own{counters, negligible, phi, m, discounts[m]};
    const std::vector<double> sums =
        parallel_sum(context, own.rows(), kRowGrain, 2 * topics.size(),
                     [&](Range rows, std::span<double> sum) { own.measure_rows(rows, sum); });
    for (std::size_t t = 0; t < topics.size(); ++t) {
      priors[2 * m + 1][t] += static_cast<float>(sums[2 * t + 1]);
      const double total =
          sums[2 * t] + priors[2 * m][t] * static_cast<double>(own.rows().size()) + priors[2 * m + 1][t];
      const bool is_dead = topics[t].dead || (m > 0 && scales[0][t] == 0);
      scales[m][t] = is_dead ? 0 : normalizing_factor(total);
      for (const std::size_t row : {2 * m, 2 * m + 1}) phi.floors[row][t] = priors[row][t] * scales[m][t];
      if (is_dead || scales[m][t] > 0) continue;
      if (m == 0) {
        emptied.push_back(t);
      } else {
        phi.floors[2 * m + 1][t] = 1;  // the corpus's frequencies
      }
    }
  }

  std::partial_sum(phi.offsets.begin(), phi.offsets.end(), phi.offsets.begin());
  resize_anew(phi.columns, phi.offsets.back());
  resize_anew(phi.excess, phi.offsets.back());
  for (std::size_t m = 0; m < scales.rows(); ++m) {
    const ModalityCounters own{counters, negligible, phi, m, discounts[m]};
    parallel_for(context, own.rows(), kRowGrain, [&](Range rows) { own.write_rows(rows, scales[m]); });
  }
  return emptied;
}

}  // namespace topicsmith
