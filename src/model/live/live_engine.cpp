#include "topicsmith/model/live/live_engine.h"

#include <cmath>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/live/live_e_step.h"

namespace topicsmith {

namespace {

/// By modality and topic, the counts that vanish beside the even smoothing α, in a block with this share of the corpus.
Matrix<float> negligible_in(MatrixView<const float> priors, double share) {
  Matrix<float> counts(priors.rows / 2, priors.columns);
  for (std::size_t m = 0; m < counts.rows(); ++m) {
    std::ranges::transform(priors[2 * m], counts[m].begin(),
                           [=](float alpha) { return static_cast<float>(share * alpha); });
  }
  return counts;
}

/// Laid out as Φ's floors: the smoothing, and in a subject topic a share of f_w n_t, which is the count that chance
/// alone would give. Without that, every row of a large corpus fills up with small counts.
Matrix<float> too_small_to_keep(const SparseCounters& counters, MatrixView<const float> priors,
                                const Dictionary& dictionary, std::size_t subjects, const Context& context) {
  constexpr double kLeastLift = 0.3;
  Matrix<float> counts(priors);
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const std::vector<double> n_t = counters.sums(dictionary.rows(m), context);
    for (std::size_t t = 0; t < subjects; ++t) counts[2 * m + 1][t] += static_cast<float>(kLeastLift * n_t[t]);
  }
  return counts;
}

}  // namespace

LiveEngine::LiveEngine(const Collection& collection, const TrainingFacts& facts, LevelPlan plan, const Level* parents,
                       const Context& context)
    : collection_(collection),
      facts_(facts),
      plan_(std::move(plan)),
      context_(context),
      counters_(facts.dictionary, plan_.topics.size()),
      phi_(facts.dictionary, plan_.topics.size()) {
  share_mass_evenly(plan_.topics, facts.dictionary);
  if (parents != nullptr) link_.emplace(*parents, plan_.topics.size(), facts.dictionary);
}

// Nine parts of Σ_d n_dw θ_td to one of the corpus's frequencies, so that no token is ruled out.
void LiveEngine::start(const Block& documents, const SparseMatrix& shares) {
  const Dictionary& dictionary = facts_.dictionary;
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) std::ranges::fill(phi_.floors[2 * m], 1.0F);
  const Matrix<float> zeros(phi_.floors.rows(), phi_.floors.columns());
  counters_.add({documents, documents.counts.tokens.values, shares, phi_.view(), zeros}, context_);
  Matrix<float> priors(zeros.view());
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    std::ranges::transform(counters_.sums(dictionary.rows(m), context_), priors[2 * m + 1].begin(),
                           [](double sum) { return sum > 1e-20 ? static_cast<float>(sum / 9) : 1; });
  }
  sparse_m_step(counters_, zeros, priors, plan_.topics, phi_, context_);
}

PassOutcome LiveEngine::run_pass(int pass, FunctionRef<void(double)> report) {
  const Regularization regularization(plan_.regularizers, facts_, plan_.topics, pass);
  Matrix<float> priors = regularization.smoothing(phi_.floors.rows(), phi_.floors.columns());

  const kernels::ThetaHook hook = regularization.theta_hook();
  const LiveFitter fitter(phi_.view(), plan_.subjects, {plan_.doc_passes, hook}, context_);
  double log_likelihood = 0;
  double explained = 0;
  counters_.clear(context_);
  collection_.for_each_block(context_, [&](const Block& block) {
    report(ratio(block.first_document, collection_.size()));
    const LiveMixtures mixtures = fitter.fit(block, context_);
    counters_.add({block, mixtures.ratios, mixtures.theta, phi_.view(),
                   negligible_in(priors, ratio(block.size(), collection_.size()))},
                  context_);
    for (const kernels::DocumentFit& fit : mixtures.fits) {
      log_likelihood += fit.log_likelihood;
      explained += fit.explained;
    }
  });
  weigh_topics();
  if (link_) count_parents(regularization, negligible_in(priors, 1));
  sparse_m_step(counters_, too_small_to_keep(counters_, priors, facts_.dictionary, plan_.subjects, context_), priors,
                plan_.topics, phi_, context_);
  return {std::exp(-ratio(log_likelihood, explained))};
}

void LiveEngine::weigh_topics() {
  const std::vector<double> n_t = counters_.sums({0, facts_.dictionary.size()}, context_);
  const double least_mass = least_live_mass(n_t);
  for (std::size_t t = 0; t < n_t.size(); ++t) {
    Topic& topic = plan_.topics[t];
    topic.dead = topic.dead || n_t[t] <= least_mass;
    topic.mass = topic.dead ? 0 : n_t[t];
  }
}

void LiveEngine::count_parents(const Regularization& regularization, MatrixView<const float> negligible) {
  constexpr float kLeastChild = 1e-3F;
  link_->fit({phi_.view(), nullptr}, plan_.topics, regularization.psi_hook(), context_);
  std::vector<float> ratios = count_all_topics(link_->pseudo_documents(), phi_.view(), link_->psi(), context_).ratios;
  for (float& value : ratios) value *= static_cast<float>(plan_.parent_weight);
  counters_.add({link_->pseudo_documents(), ratios, large_shares(link_->psi(), kLeastChild), phi_.view(), negligible},
                context_);
}

Level LiveEngine::finish(int last_pass) {
  if (link_) {
    link_->fit({phi_.view(), nullptr}, plan_.topics,
               Regularization(plan_.regularizers, facts_, plan_.topics, last_pass).psi_hook(), context_);
    link_->assign_parents(plan_.topics);
  }
  phi_.columns.shrink_to_fit();
  phi_.excess.shrink_to_fit();
  const auto arrays = std::make_shared<const PhiArrays>(std::move(phi_));
  return {plan_.topics, {arrays->view(), arrays}, theta_regularizers(plan_, last_pass), plan_.doc_passes};
}

void LiveEngine::transfer_state(const Transfer& transfer) {
  transfer_topics(transfer, plan_.topics);
  transfer(phi_.offsets);
  transfer(phi_.columns);
  transfer(phi_.excess);
  transfer(phi_.floors.view().cells());
  if (link_) transfer(link_->psi().cells());
}

}  // namespace topicsmith
