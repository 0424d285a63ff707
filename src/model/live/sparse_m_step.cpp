#include "topicsmith/model/live/sparse_m_step.h"

#include <numeric>

namespace topicsmith {
namespace {

constexpr std::size_t kRowGrain = 512;

/// Without keeping the old values, so that the old array and the new one are never held together.
template <class T>
void resize_anew(std::vector<T>& values, std::size_t size) {
  if (size > values.capacity()) values = std::vector<T>();
  values.resize(size);
}

}  // namespace

void sparse_m_step(const SparseCounters& counters, MatrixView<const float> negligible, MatrixView<float> priors,
                   std::span<const Topic> topics, PhiArrays& phi, const Context& context) {
  const std::size_t count = topics.size();
  const auto for_each_counter = [&](std::size_t m, std::size_t w, const auto& visit) {
    const float* a = negligible[2 * m].data();
    const float* b = negligible[2 * m + 1].data();
    const float frequency = phi.frequencies[w];
    counters.for_each(w, [&](std::size_t t, float n_wt) { visit(t, n_wt, n_wt > a[t] + frequency * b[t]); });
  };
  const auto rows_of = [&](std::size_t m) {
    return Range{m == 0 ? 0 : phi.modality_ends[m - 1], phi.modality_ends[m]};
  };

  Matrix<float> scales(phi.modality_ends.size(), count);
  for (std::size_t m = 0; m < scales.rows(); ++m) {
    // By topic, the counts that stay and then those that leave.
    const std::vector<double> sums =
        parallel_sum(context, rows_of(m), kRowGrain, 2 * count, [&](Range rows, std::span<double> sum) {
          for (std::size_t w = rows.begin; w < rows.end; ++w) {
            std::size_t kept = 0;
            for_each_counter(m, w, [&](std::size_t t, float n_wt, bool stays) {
              sum[2 * t + (stays ? 0 : 1)] += n_wt;
              kept += stays ? 1 : 0;
            });
            phi.offsets[w + 1] = stored_length(kept, count);
          }
        });
    for (std::size_t t = 0; t < count; ++t) {
      priors[2 * m + 1][t] += static_cast<float>(sums[2 * t + 1]);
      const double total =
          sums[2 * t] + priors[2 * m][t] * static_cast<double>(rows_of(m).size()) + priors[2 * m + 1][t];
      scales[m][t] = topics[t].dead ? 0 : static_cast<float>(ratio(1, total));
      for (const std::size_t row : {2 * m, 2 * m + 1}) phi.floors[row][t] = priors[row][t] * scales[m][t];
    }
  }

  std::partial_sum(phi.offsets.begin(), phi.offsets.end(), phi.offsets.begin());
  resize_anew(phi.columns, phi.offsets.back());
  resize_anew(phi.excess, phi.offsets.back());
  for (std::size_t m = 0; m < scales.rows(); ++m) {
    parallel_for(context, rows_of(m), kRowGrain, [&](Range rows) {
      const float* scale = scales[m].data();
      std::vector<std::uint16_t> staying(count + 1);
      std::vector<float> values(count + 1);
      for (std::size_t w = rows.begin; w < rows.end; ++w) {
        const std::size_t length = phi.offsets[w + 1] - phi.offsets[w];
        std::uint16_t* columns = phi.columns.data() + phi.offsets[w];
        float* excess = phi.excess.data() + phi.offsets[w];
        if (length == padded(count)) {
          std::iota(columns, columns + length, std::uint16_t{0});
          std::fill_n(excess, length, 0.0F);
          for_each_counter(m, w, [&](std::size_t t, float n_wt, bool stays) {
            excess[t] = n_wt * scale[t] * static_cast<float>(stays);
          });
          continue;
        }
        std::size_t size = 0;
        for_each_counter(m, w, [&](std::size_t t, float n_wt, bool stays) {
          staying[size] = static_cast<std::uint16_t>(t);
          values[size] = n_wt * scale[t];
          size += stays ? 1 : 0;
        });
        std::copy_n(staying.begin(), length, columns);
        std::copy_n(values.begin(), length, excess);
      }
    });
  }
}

}  // namespace topicsmith
