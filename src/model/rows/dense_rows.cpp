#include "topicsmith/model/rows/dense_rows.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/thetaless.h"

namespace topicsmith {
namespace {

/// target = kept · target + added · source
void blend(MatrixView<double> target, double kept, MatrixView<const double> source, double added,
           const Context& context) {
  parallel_for(context, {0, target.rows}, 1024, [&](Range rows) {
    const std::span<double> cells = target.slice(rows.begin, rows.size()).cells();
    std::ranges::transform(cells, source.slice(rows.begin, rows.size()).cells(), cells.begin(),
                           [=](double a, double b) { return kept * a + added * b; });
  });
}

}  // namespace

DenseRows::DenseRows(const Collection& collection, const LevelPlan& plan, const Context& context)
    : RowStore(collection, plan, context),
      counters_(dictionary_.size(), plan.topics.size()),
      phi_(dictionary_.size(), plan.topics.size()),
      next_phi_(phi_.rows(), phi_.columns()),
      average_(plan.online ? phi_.rows() : 0, phi_.columns()) {}

void DenseRows::start(Starter& starter, const Seeds& seeds, const Level* /*parents*/) {
  starter.fill_counters(plan_, seeds, counters_.n_wt);
  m_step({.n_wt = counters_.n_wt}, dictionary_, {}, phi_, context_);
}

void DenseRows::count(const Block& block, const EStep& step) {
  if (step.thetaless) {
    thetaless_e_step(block, phi_, step.rules, counters_, context_);
  } else if (step.rewrite) {
    const auto sequence = [&](std::size_t document) { return collection_.sequence(document); };
    ordered_e_step(block, sequence, phi_, step.rules, step.rewrite, counters_, context_);
  } else {
    e_step(block, phi_, step.rules, counters_, context_);
  }
}

void DenseRows::average_counters(double kept, double added) {
  // The average starts as Φ, so that a word missing from the first batch survives.
  for (std::size_t w = 0; w < phi_.rows() && !has_average_; ++w) {
    const double mass = ratio(dictionary_.mass(dictionary_.tokens()[w].modality), phi_.columns());
    std::ranges::transform(phi_[w], average_[w].begin(), [&](float value) { return mass * value; });
  }
  has_average_ = true;
  blend(average_, kept, counters_.n_wt, added, context_);
  blend(counters_.n_wt, 0, average_, 1, context_);
}

std::vector<double> DenseRows::close_counts(double scale) {
  if (scale != 1) blend(counters_.n_wt, scale, counters_.n_wt, 0, context_);
  if (plan_.inherited && plan_.inherited->n_wt.rows > 0) {
    const std::span<double> cells = counters_.n_wt.view().cells();
    std::ranges::transform(cells, plan_.inherited->n_wt.cells(), cells.begin(), std::plus());
  }
  return parallel_sum(context_, {0, phi_.rows()}, 512, phi_.columns(), [&](Range rows, std::span<double> sums) {
    for (std::size_t w = rows.begin; w < rows.end; ++w)
      std::ranges::transform(sums, counters_.n_wt[w], sums.begin(), std::plus());
  });
}

void DenseRows::count_parents(const Block& parents, MatrixView<const float> psi) {
  if (!parent_counters_) parent_counters_.emplace(phi_.rows(), phi_.columns());
  parent_counters_->clear(context_);
  e_step(parents, phi_, {Matrix<float>(psi), 0}, *parent_counters_, context_);
}

PhiState DenseRows::gather_counters() {
  if (parent_counters_) blend(counters_.n_wt, 1, parent_counters_->n_wt, plan_.parent_weight, context_);
  return {phi_, counters_.n_wt};
}

std::vector<std::size_t> DenseRows::maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) {
  const auto totals = m_step(state, dictionary_, terms, next_phi_, context_);
  std::swap(phi_, next_phi_);
  std::vector<std::size_t> emptied;
  for (std::size_t t = 0; t < phi_.columns(); ++t) {
    if (!plan_.topics[t].dead) {
      if (fill_empty_modalities(t, totals)) continue;
      emptied.push_back(t);
    }
    for (std::size_t w = 0; w < phi_.rows(); ++w) phi_[w][t] = 0;
  }
  return emptied;
}

// A modality that was clipped away gets its largest counter, and one that had no counts gets the corpus's frequencies.
bool DenseRows::fill_empty_modalities(std::size_t topic, std::span<const std::vector<double>> totals) {
  for (std::size_t m = 0; m < totals.size(); ++m) {
    if (totals[m][topic] > 0) continue;
    const Range rows = dictionary_.rows(m);
    std::size_t largest = rows.begin;
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      if (counters_.n_wt[w][topic] > counters_.n_wt[largest][topic]) largest = w;
    }
    if (counters_.n_wt[largest][topic] > 0) {
      if (m == 0) return false;
      phi_[largest][topic] = 1;
      continue;
    }
    for (std::size_t w = rows.begin; w < rows.end; ++w) phi_[w][topic] = static_cast<float>(dictionary_.frequency(w));
  }
  return true;
}

void DenseRows::transfer_state(const Transfer& transfer) {
  transfer(phi_.view().cells());
  transfer(average_.view().cells());
  transfer(has_average_);
}

}  // namespace topicsmith
