#include "topicsmith/model/rows/sparse_rows.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

/// Nine parts of the column to one of the corpus's frequencies, so that no token is ruled out. A modality that the
/// column lacks is all frequencies.
PhiColumn softened(const PhiColumn& column, const Dictionary& dictionary) {
  std::vector<double> factors = column.totals(dictionary);
  for (double& factor : factors) factor = ratio(0.9, factor);
  const PhiColumn most = column.scaled(dictionary, factors);
  std::vector<float> floors = most.floors();
  floors.resize(2 * factors.size());
  for (std::size_t m = 0; m < factors.size(); ++m) floors[2 * m + 1] += factors[m] > 0 ? 0.1F : 1;
  return PhiColumn::listing({most.excess().begin(), most.excess().end()}, std::move(floors));
}

}  // namespace

SparseRows::SparseRows(const Collection& collection, const LevelPlan& plan, const Context& context)
    : RowStore(collection, plan, context),
      counters_(dictionary_, plan.topics.size()),
      phi_(dictionary_, plan.topics.size()),
      likelihood_(dictionary_.size()) {}

void SparseRows::start(Starter& starter, const Seeds& seeds) {
  const auto needs_start = [&](std::size_t t) {
    return !plan_.inherited || (plan_.inherited->columns[t].empty() && !plan_.inherited->frozen[t]);
  };
  if (std::ranges::any_of(std::views::iota(std::size_t{0}, plan_.topics.size()), needs_start)) {
    const SparseMatrix shares = starter.memberships(plan_);
    start_from({0, collection_.read(starter.sample().documents, context_)}, shares);
  }
  if (!plan_.inherited && seeds.empty()) return;
  PhiColumns columns = columns_of(phi());
  for (std::size_t t = 0; t < columns.size() && plan_.inherited; ++t) {
    if (const PhiColumn& own = plan_.inherited->columns[t]; !own.empty()) columns[t] = softened(own, dictionary_);
  }
  seeds.plant(std::span(columns).first(plan_.subjects));
  for (PhiColumn& seeded : std::span(columns).first(seeds.size())) seeded = softened(seeded, dictionary_);
  phi_ = PhiArrays(dictionary_, columns);
}

// With φ = 1 and the counts as the ratios, the counters are Σ_d n_dw share_dt. They are softened as a column is.
void SparseRows::start_from(const Block& documents, const SparseMatrix& shares) {
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) std::ranges::fill(phi_.floors[2 * m], 1.0F);
  const Matrix<float> zeros(phi_.floors.rows(), phi_.floors.columns());
  counters_.add({documents, documents.counts.tokens.values, shares, phi_.view(), zeros}, context_);
  Matrix<float> priors(zeros.view());
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) {
    std::ranges::transform(counters_.sums(dictionary_.rows(m), context_), priors[2 * m + 1].begin(),
                           [](double sum) { return sum > 1e-20 ? static_cast<float>(sum / 9) : 1; });
  }
  sparse_m_step(counters_, zeros, priors, plan_.topics, phi_, context_);
}

void SparseRows::begin_pass(const Regularization& regularization) {
  smoothing_ = regularization.smoothing(phi_.floors.rows(), phi_.floors.columns());
  counters_.clear(context_);
  likelihood_.reset();
}

void SparseRows::count(const Block& block, const EStep& step) {
  const SparseMixtures mixtures = fit_sparse_theta(block, phi(), step.rules, context_);
  likelihood_.add(block.counts.tokens, mixtures.ratios, mixtures.fits);
  const Matrix<float> negligible = negligible_in(ratio(block.size(), collection_.size()));
  counters_.add({block, mixtures.ratios, mixtures.theta, phi_.view(), negligible}, context_);
}

void SparseRows::count_parents(const Block& parents, MatrixView<const float> psi) {
  constexpr float kLeastChild = 1e-3F;
  std::vector<float> ratios = count_all_topics(parents, phi_.view(), psi, context_).ratios;
  for (float& value : ratios) value *= static_cast<float>(plan_.parent_weight);
  counters_.add({parents, ratios, large_shares(psi, kLeastChild), phi_.view(), negligible_in(1)}, context_);
}

// By modality and topic: the counts that vanish beside the even smoothing α, of which a block earns its share.
Matrix<float> SparseRows::negligible_in(double share_of_corpus) const {
  Matrix<float> counts(dictionary_.modality_count(), smoothing_.columns());
  for (std::size_t m = 0; m < counts.rows(); ++m) {
    std::ranges::transform(smoothing_[2 * m], counts[m].begin(),
                           [=](float alpha) { return static_cast<float>(share_of_corpus * alpha); });
  }
  return counts;
}

// The smoothing, and in a subject topic a share of f_w n_t, which is the count that chance alone would give. Without
// that, every row of a large corpus fills up with small counts. A topic that is not smoothed is meant to have zeros, so
// none of its counts go to the floor.
Matrix<float> SparseRows::too_small_to_keep() const {
  constexpr double kLeastLift = 0.3;
  Matrix<float> counts(smoothing_.view());
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) {
    const std::vector<double> n_t = counters_.sums(dictionary_.rows(m), context_);
    for (std::size_t t = 0; t < plan_.subjects; ++t) {
      if (smoothing_[2 * m][t] > 0) counts[2 * m + 1][t] += static_cast<float>(kLeastLift * n_t[t]);
    }
  }
  return counts;
}

std::vector<std::size_t> SparseRows::maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) {
  if (!terms.empty()) add_terms(state, terms);
  return sparse_m_step(counters_, too_small_to_keep(), smoothing_, plan_.topics, phi_, context_);
}

// n_wt ← max(0, n_wt + r_wt), with a few rows in full at a time. In place, since a term reads no row but its own.
void SparseRows::add_terms(const PhiState& state, std::span<const ScaledPhiTerm> terms) {
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) {
    parallel_for(context_, dictionary_.rows(m), 64, [&](Range rows) {
      Matrix<float> sums = sum_terms(terms, state, m, rows);
      for (std::size_t i = 0; i < sums.rows(); ++i) {
        counters_.for_each(rows.begin + i, [&](std::size_t t, float n_wt) { sums[i][t] += n_wt; });
        counters_.assign(rows.begin + i, sums[i]);
      }
    });
  }
}

void SparseRows::put(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t)> chosen) {
  PhiColumns all = columns_of(phi());
  for (std::size_t t = 0; t < all.size(); ++t) {
    if (chosen(t)) all[t] = columns[t];
  }
  phi_ = PhiArrays(dictionary_, all);
}

void SparseRows::transfer_state(const Transfer& transfer) {
  transfer(phi_.offsets);
  transfer(phi_.columns);
  transfer(phi_.excess);
  transfer(phi_.floors.view().cells());
}

}  // namespace topicsmith
