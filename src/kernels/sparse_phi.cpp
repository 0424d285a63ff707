#include "topicsmith/kernels/sparse_phi.h"

#include "topicsmith/kernels/mixtures.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/sparse_phi.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/sparse_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE float dot(const float* values, const float* theta, std::size_t topics) {
  // Two sums, or each step would wait for the one before. A padded row has an even number of short vectors.
  constexpr std::size_t kSums = kLanes < kRowPadding ? 2 : 1;
  Vector sums[2] = {hn::Zero(kFloats), hn::Zero(kFloats)};
  for (std::size_t t = 0; t < topics; t += kSums * kLanes) {
    for (std::size_t i = 0; i < kSums; ++i) {
      sums[i] =
          hn::MulAdd(hn::LoadU(kFloats, values + t + i * kLanes), hn::Load(kFloats, theta + t + i * kLanes), sums[i]);
    }
  }
  return sum_of_lanes(hn::Add(sums[0], sums[1]));
}

HWY_INLINE float excess_probability(const SparsePhi& phi, std::size_t token, const float* theta) {
  const Range entries = phi.entries(token);
  if (phi.is_full(entries)) return dot(phi.excess.data() + entries.begin, theta, phi.topics());
  float sum = 0;
  for (std::size_t i = entries.begin; i < entries.end; ++i) sum += phi.excess[i] * theta[phi.columns[i]];
  return sum;
}

}  // namespace

void expand_one_row(const SparsePhi& phi, std::size_t token, float* row) { expand(phi, token, row); }

void count_document_topics(const SparseMatrix& counts, const SparsePhi& phi, MatrixView<const float> theta,
                           Range documents, std::span<float> ratios, MatrixView<float> n_td) {
  RowSum sum(phi);
  std::vector<float> floors(phi.floors.rows);
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    const float* shares = theta[document].data();
    for (std::size_t i = 0; i < floors.size(); ++i) floors[i] = dot(phi.floors[i].data(), shares, phi.topics());
    sum.begin(n_td[document].data());
    for (std::size_t cell = counts.offsets[document]; cell < counts.offsets[document + 1]; ++cell) {
      prefetch_rows(phi, counts.columns, cell);
      const std::uint32_t token = counts.columns[cell];
      const std::size_t floor = 2 * phi.modality(token);
      const float p =
          excess_probability(phi, token, shares) + floors[floor] + phi.frequencies[token] * floors[floor + 1];
      ratios[cell] = p >= kMinProbability ? counts.values[cell] / p : 0;
      sum.add(token, ratios[cell]);
    }
    sum.end();
    for (std::size_t t = 0; t < phi.topics(); ++t) n_td[document][t] *= shares[t];
  }
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(expand_one_row);
HWY_EXPORT(count_document_topics);

float SparsePhi::at(std::size_t token, std::size_t topic) const {
  const Range own = entries(token);
  const auto listed = columns.subspan(own.begin, own.size());
  const auto place = is_full(own) ? topic : static_cast<std::size_t>(std::ranges::find(listed, topic) - listed.begin());
  const std::size_t floor = 2 * modality(token);
  return floors[floor][topic] + frequencies[token] * floors[floor + 1][topic] +
         (place < own.size() ? excess[own.begin + place] : 0);
}

void expand_row(const SparsePhi& phi, std::size_t token, std::span<float> row) {
  HWY_DYNAMIC_DISPATCH(expand_one_row)(phi, token, row.data());
}

void count_topics(const SparseMatrix& counts, const SparsePhi& phi, MatrixView<const float> theta, Range documents,
                  std::span<float> ratios, MatrixView<float> n_td) {
  HWY_DYNAMIC_DISPATCH(count_document_topics)(counts, phi, theta, documents, ratios, n_td);
}

}  // namespace topicsmith::kernels
#endif
