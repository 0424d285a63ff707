#include "topicsmith/model/rows/sparse_rows.h"

#include <algorithm>
#include <numeric>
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

/// n_dw / p(w|d) by cell, for documents that have many of the tokens and few topics each. So a row is read once.
std::vector<float> ratios_under(const Block& block, const SparseMatrix& theta, const kernels::SparsePhi& phi,
                                const Context& context) {
  std::vector<float> ratios(block.counts.tokens.values.size());
  const ColumnIndex& by_token = block.by_token;
  for_rows_by_cells(context, by_token.offsets, 8192, [&](Range tokens) {
    Matrix<float> row(1, phi.topics());
    for (std::size_t i = tokens.begin; i < tokens.end; ++i) {
      kernels::expand_row(phi, by_token.columns[i], row[0]);
      for (std::size_t entry = by_token.offsets[i]; entry < by_token.offsets[i + 1]; ++entry) {
        const auto [document, cell] = by_token.entries[entry];
        float p = 0;
        for (std::size_t k = theta.offsets[document]; k < theta.offsets[document + 1]; ++k)
          p += row[0][theta.columns[k]] * theta.values[k];
        if (p >= kernels::kMinProbability) ratios[cell] = block.counts.tokens.values[cell] / p;
      }
    }
  });
  return ratios;
}

}  // namespace

Matrix<float> negligible_in(double share_of_corpus, MatrixView<const float> parts) {
  Matrix<float> counts(parts.rows / 2, parts.columns);
  for (std::size_t m = 0; m < counts.rows(); ++m) {
    std::ranges::transform(parts[2 * m], parts[2 * m + 1], counts[m].begin(),
                           [=](float shared, float own) { return static_cast<float>(share_of_corpus * shared) + own; });
  }
  return counts;
}

void sparse_e_step(const Block& block, const Phi& phi, const ThetaRules& rules, MatrixView<const float> negligible,
                   Likelihood& likelihood, SparseCounters& counters, const Context& context) {
  const SparseMixtures mixtures = fit_sparse_theta(block, phi, rules, context);
  likelihood.add(block.counts.tokens, mixtures.ratios, mixtures.fits);
  counters.add({block, mixtures.ratios, mixtures.theta, *phi.sparse(), negligible}, context);
}

SparseRows::SparseRows(const Collection& collection, const LevelPlan& plan, const Context& context)
    : RowStore(collection, plan, context), phi_(dictionary_, plan.topics.size()), likelihood_(dictionary_.size()) {}

void SparseRows::start(Starter& starter, const Seeds& seeds, const Level* parents) {
  const auto needs_start = [&](std::size_t t) {
    return !plan_.inherited || (plan_.inherited->columns[t].empty() && !plan_.inherited->frozen[t]);
  };
  if (std::ranges::any_of(std::views::iota(std::size_t{0}, plan_.topics.size()), needs_start))
    start_from(starter.groups(plan_, parents));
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
void SparseRows::start_from(const GroupedTexts& grouped) {
  const auto& [documents, shares] = grouped;
  const std::vector<float>& counts = documents.counts.tokens.values;
  clear_counters(std::accumulate(counts.begin(), counts.end(), 0.0) / dictionary_.total_mass());
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) std::ranges::fill(phi_.floors[2 * m], 1.0F);
  const Matrix<float> zeros(phi_.floors.rows(), phi_.floors.columns());
  counters_.add({documents, counts, shares, phi_.view(), zeros}, context_);
  Matrix<float> priors(zeros.view());
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m) {
    std::ranges::transform(counters_.sums(dictionary_.rows(m), context_), priors[2 * m + 1].begin(),
                           [](double sum) { return sum > 1e-20 ? static_cast<float>(sum / 9) : 1; });
  }
  sparse_m_step(counters_, zeros, zeros, priors, plan_.topics, phi_, context_);
}

void SparseRows::begin_pass(const Regularization& regularization, double share) {
  smoothing_ = regularization.smoothing(phi_.floors.rows(), phi_.floors.columns());
  clear_counters(share);
  has_read_samples_ = has_read_samples_ || share < 1;
  usual_counts_ = Matrix<float>(dictionary_.modality_count(), smoothing_.columns());
  for (std::size_t m = 0; m < usual_counts_.rows() && has_read_samples_; ++m) {
    const auto usual = static_cast<float>(ratio(dictionary_.mass(m), cells_in(dictionary_, dictionary_.rows(m))));
    std::ranges::transform(smoothing_[2 * m], usual_counts_[m].begin(),
                           [=](float alpha) { return alpha > 0 ? usual : 0; });
  }
  likelihood_.reset();
}

void SparseRows::clear_counters(double share) {
  if (std::exchange(share_, share) == share) {
    counters_.clear(context_);
    return;
  }
  counters_ = {};  // so that the old and the new are never held together
  counters_ = {dictionary_, plan_.topics.size(), share};
}

void SparseRows::count(const Block& block, const EStep& step) {
  sparse_e_step(block, phi(), step.rules, negligible_in(ratio(block.size(), collection_.size()), negligible()),
                likelihood_, counters_, context_);
}

void SparseRows::count_on_cluster(ClusterStep step) {
  step.negligible = share(negligible());
  const ClusterCounts counts = collection_.loose().count(step);
  counts.write_to(likelihood_);
  counters_.assign(counts.n_wt, context_);
}

std::vector<double> SparseRows::close_counts(double scale) {
  if (scale != 1) counters_.scale(static_cast<float>(scale), context_);
  return counters_.sums({0, dictionary_.size()}, context_);
}

void SparseRows::count_parents(const Block& parents, MatrixView<const float> psi) {
  constexpr float kLeastChild = 0.01F;
  const SparseMatrix children = large_shares(psi, kLeastChild);
  std::vector<float> ratios = ratios_under(parents, children, phi_.view(), context_);
  for (float& value : ratios) value *= static_cast<float>(plan_.parent_weight);
  counters_.add({parents, ratios, children, phi_.view(), negligible_in(1, negligible())}, context_);
}

// The counts that vanish beside the even smoothing α, and in a large corpus the traces that a token leaves in each of
// its document's lesser topics.
Matrix<float> SparseRows::negligible() const {
  constexpr float kTrace = 0.05F;
  Matrix<float> counts(smoothing_.view());
  for (std::size_t m = 0; m < dictionary_.modality_count(); ++m)
    std::ranges::transform(usual_counts_[m], counts[2 * m + 1].begin(), [](float usual) { return kTrace * usual; });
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

// By modality and topic: what each count gives up to the floor. A word that a sample has once says nothing of the
// other documents, and would mislead them. Of the whole of a large corpus, it only clears the small counts that would
// have died in the passes that it is spared.
Matrix<float> SparseRows::discounts() const {
  const auto tokens = static_cast<float>(share_ < 1 ? 0.4 / share_ : 0.05);
  Matrix<float> amounts(usual_counts_.view());
  for (float& amount : amounts.view().cells()) amount *= tokens;
  return amounts;
}

std::vector<std::size_t> SparseRows::maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) {
  if (!terms.empty()) add_terms(state, terms);
  return sparse_m_step(counters_, too_small_to_keep(), discounts(), smoothing_, plan_.topics, phi_, context_);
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
  transfer(has_read_samples_);
  transfer(phi_.offsets);
  transfer(phi_.columns);
  transfer(phi_.excess);
  transfer(phi_.floors.view().cells());
}

}  // namespace topicsmith
