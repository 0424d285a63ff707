#include "topicsmith/model/dense_engine.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/sparsity_target.h"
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

DenseEngine::DenseEngine(const Collection& collection, const TrainingFacts& facts, LevelPlan plan, const Seeds& seeds,
                         const Level* parents, const Context& context)
    : collection_(collection),
      dictionary_(facts.dictionary),
      facts_(facts),
      plan_(std::move(plan)),
      seeds_(seeds),
      context_(context),
      counters_(dictionary_.size(), plan_.topics.size()),
      phi_(dictionary_.size(), plan_.topics.size()),
      next_phi_(dictionary_.size(), plan_.topics.size()),
      running_(plan_.online ? phi_.rows() : 0, phi_.columns()) {
  for (RegularizerSpec& spec : plan_.regularizers) {
    if (spec.sparsity && spec.acts_on_theta()) make_adjustable(spec);
  }
  share_mass_evenly(plan_.topics, dictionary_);
  if (parents == nullptr) return;
  link_.emplace(*parents, plan_.topics.size(), dictionary_);
  parent_counters_.emplace(phi_.rows(), phi_.columns());
}

void DenseEngine::start(FunctionRef<void(MatrixView<double>)> fill) {
  fill(counters_.n_wt);
  m_step(counters_.n_wt, dictionary_, {}, phi_, context_);
  restore_frozen();
}

void DenseEngine::transfer_state(const Transfer& transfer) {
  transfer_topics(transfer, plan_.topics);
  transfer(phi_.view().cells());
  transfer(running_.view().cells());
  transfer(updates_);
  if (link_) transfer(link_->psi().cells());
  for (RegularizerSpec& spec : plan_.regularizers) transfer(spec.tau);  // a target of sparsity moves it
}

ThetaRules DenseEngine::rules_of(const Regularization& regularization) const {
  return {uniform_theta(plan_.topics), plan_.doc_passes, regularization.theta_hook(), plan_.doc_tolerance};
}

PassOutcome DenseEngine::run_pass(int pass, FunctionRef<void(double)> report) {
  aim_at_theta_sparsity(pass);
  const Regularization regularization(plan_.regularizers, facts_, plan_.topics, pass);
  if (plan_.online) {
    online_pass(regularization, pass, report);
  } else {
    if (plan_.alternate) offline_pass(regularization, pass, false, [&](double /*done*/) { report(0); });
    offline_pass(regularization, pass, plan_.thetaless, report);
  }
  return {counters_.perplexity(dictionary_), ratio(counters_.unexplained, counters_.explained + counters_.unexplained),
          step_};
}

void DenseEngine::count(const Block& block, const ThetaRules& rules, const OrderHook& rewrite, bool thetaless) {
  if (thetaless) {
    thetaless_e_step(block, phi_, rules, counters_, context_);
  } else if (rewrite) {
    ordered_e_step(
        block, [&](std::size_t document) { return collection_.sequence(document); }, phi_, rules, rewrite, counters_,
        context_);
  } else {
    e_step(block, phi_, rules, counters_, context_);
  }
}

void DenseEngine::offline_pass(const Regularization& regularization, int pass, bool thetaless,
                               FunctionRef<void(double)> report) {
  const ThetaRules rules = rules_of(regularization);
  const OrderHook rewrite = regularization.order_hook();
  counters_.clear(context_);
  if (const auto& count_elsewhere = collection_.loose().count) {
    if (rewrite) (void)collection_.corpus();
    report(0);
    count_elsewhere({plan_.topics, phi_, theta_regularizers(plan_, pass), plan_.doc_passes}, thetaless, counters_);
  }
  collection_.for_each_block(context_, [&](const Block& block) {
    report(ratio(block.first_document, collection_.size()));
    count(block, rules, rewrite, thetaless);
  });
  link_to_parents(regularization);
  update_phi(regularization);
}

// A batch is several small blocks from all over the corpus, since files are often sorted by subject or date.
void DenseEngine::online_pass(const Regularization& regularization, int pass, FunctionRef<void(double)> report) {
  if (updates_ == 0) {  // as Φ, so that a word missing from the first batch survives

    for (std::size_t w = 0; w < phi_.rows(); ++w) {
      const double mass = ratio(dictionary_.mass(dictionary_.tokens()[w].modality), phi_.columns());
      std::ranges::transform(phi_[w], running_[w].begin(), [&](float value) { return mass * value; });
    }
  }
  const std::vector<std::size_t> order =
      shuffled_numbers(collection_.block_count(), plan_.seed + static_cast<std::uint64_t>(pass));
  const std::size_t batches =
      std::clamp<std::size_t>(collection_.size() / online_batch(*plan_.online, collection_.size()), 1, order.size());
  const ThetaRules rules = rules_of(regularization);
  const OrderHook rewrite = regularization.order_hook();
  link_to_parents(regularization);

  counters_.clear(context_);
  step_ = 0;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    report(ratio(batch, batches));
    counters_.clear_n_wt(context_);
    std::size_t documents = 0;
    for (std::size_t i = batch; i < order.size(); i += batches) {
      collection_.visit_block(order[i], context_, [&](const Block& block) {
        count(block, rules, rewrite, plan_.thetaless);
        documents += block.size();
      });
    }

    const double rho = std::pow(plan_.online->tau0 + ++updates_, -plan_.online->kappa);
    step_ += rho * (1 - step_);
    blend(running_, 1 - rho, counters_.n_wt, rho * ratio(collection_.size(), documents), context_);
    blend(counters_.n_wt, 0, running_, 1, context_);
    update_phi(regularization);
  }
}

void DenseEngine::link_to_parents(const Regularization& regularization) {
  if (!link_) return;
  link_->fit(phi_, plan_.topics, regularization.psi_hook(), context_);
  parent_counters_->clear(context_);
  e_step(link_->pseudo_documents(), phi_, {Matrix<float>(link_->psi()), 0}, *parent_counters_, context_);
}

void DenseEngine::update_phi(const Regularization& regularization) {
  if (plan_.inherited && plan_.inherited->n_wt.rows > 0) {
    const std::span<double> cells = counters_.n_wt.view().cells();
    std::ranges::transform(cells, plan_.inherited->n_wt.cells(), cells.begin(), std::plus());
  }
  const std::vector<double> n_t = column_sums(counters_.n_wt, {0, phi_.rows()}, context_);
  for (std::size_t t = 0; t < n_t.size(); ++t) plan_.topics[t].mass = n_t[t];
  if (link_) blend(counters_.n_wt, 1, parent_counters_->n_wt, plan_.parent_weight, context_);

  std::vector<ScaledPhiTerm> terms = regularization.phi_terms({phi_, counters_.n_wt}, context_);
  if (!seeds_.empty()) terms.push_back(seeds_.term(counters_.n_wt, plan_.topics));
  for (const PhiTermMaker& make : plan_.extra_terms)
    terms.push_back(make({phi_, counters_.n_wt}, plan_.topics, dictionary_));
  const auto totals = m_step(counters_.n_wt, dictionary_, terms, next_phi_, context_);
  std::swap(phi_, next_phi_);

  const double least_mass = least_live_mass(n_t);
  for (std::size_t t = 0; t < n_t.size(); ++t) {
    if (!is_frozen(t)) settle_topic(t, least_mass, totals);
  }
  restore_frozen();
  if (std::ranges::all_of(std::span(plan_.topics).first(plan_.subjects), &Topic::dead)) {
    throw UsageError("the regularisers or weights emptied every subject topic; weaken them");
  }
}

void DenseEngine::restore_frozen() {
  if (!plan_.inherited) return;
  parallel_for(context_, {0, phi_.rows()}, 1024, [&](Range rows) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      for (std::size_t t = 0; t < phi_.columns(); ++t) {
        if (is_frozen(t)) phi_[w][t] = plan_.inherited->phi[w][t];
      }
    }
  });
}

// A topic also dies when regularisers clip all its words. Any other empty column gets its largest counter, or else the
// corpus's frequencies.
void DenseEngine::settle_topic(std::size_t t, double least_mass, std::span<const std::vector<double>> totals) {
  Topic& topic = plan_.topics[t];
  topic.dead = topic.dead || topic.mass <= least_mass;
  for (std::size_t m = 0; m < totals.size() && !topic.dead; ++m) {
    if (totals[m][t] > 0) continue;
    const Range rows = dictionary_.rows(m);
    std::size_t largest = rows.begin;
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      if (counters_.n_wt[w][t] > counters_.n_wt[largest][t]) largest = w;
    }
    if (counters_.n_wt[largest][t] > 0) {
      phi_[largest][t] = 1;
      topic.dead = m == 0;
      continue;
    }
    for (std::size_t w = rows.begin; w < rows.end; ++w) phi_[w][t] = static_cast<float>(dictionary_.frequency(w));
  }
  if (!topic.dead) return;
  topic.mass = 0;
  for (std::size_t w = 0; w < phi_.rows(); ++w) phi_[w][t] = 0;
}

void DenseEngine::aim_at_theta_sparsity(int pass) {
  for (RegularizerSpec& spec : plan_.regularizers) {
    if (!spec.sparsity || !spec.acts_on_theta() || spec.factor(pass) == 0) continue;
    if (!probe_) probe_.emplace(0, collection_.read(spread_sample(collection_.size(), 1000), context_));
    fit_theta_sparsity(spec, *spec.sparsity * spec.factor(pass), [&] {
      const Regularization trial(plan_.regularizers, {dictionary_, facts_.documents}, plan_.topics, pass);
      return theta_sparsity(fit_theta(*probe_, phi_, rules_of(trial), context_),
                            [&](std::size_t t) { return spec.covers(plan_.topics[t]); });
    });
  }
}

Level DenseEngine::finish(int last_pass) {
  aim_at_theta_sparsity(last_pass);
  if (link_) {
    link_->fit(phi_, plan_.topics, Regularization(plan_.regularizers, facts_, plan_.topics, last_pass).psi_hook(),
               context_);
    link_->assign_parents(plan_.topics);
  }
  return {plan_.topics, share(std::move(phi_)), theta_regularizers(plan_, last_pass), plan_.doc_passes};
}

}  // namespace topicsmith
