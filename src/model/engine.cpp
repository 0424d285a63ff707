#include "topicsmith/model/engine.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/passes.h"
#include "topicsmith/model/rows/dense_rows.h"
#include "topicsmith/model/rows/sparse_rows.h"
#include "topicsmith/model/sparsity_target.h"

namespace topicsmith {
namespace {

/// Those that act on Θ, fixed at their strengths of this pass.
std::vector<RegularizerSpec> theta_regularizers(std::span<const RegularizerSpec> all, int pass) {
  std::vector<RegularizerSpec> specs;
  for (const RegularizerSpec& spec : all) {
    if (spec.acts_on_theta()) static_cast<Schedule&>(specs.emplace_back(spec)) = {.factors = {spec.factor(pass)}};
  }
  return specs;
}

/// Those that the finished level keeps.
std::vector<RegularizerSpec> inference_regularizers(const LevelPlan& plan, int last_pass) {
  std::vector<RegularizerSpec> specs =
      theta_regularizers(std::span(plan.regularizers).subspan(plan.training_regularizers), last_pass);
  for (RegularizerSpec& spec : specs) {
    if (std::holds_alternative<OneTopic>(spec.kind)) spec.tau *= OneTopic::kInferenceShare;
  }
  return specs;
}

class Engine {
 public:
  Engine(LevelPlan plan, const LevelInputs& inputs, const Context& context);

  TrainedLevel run();

 private:
  using Report = FunctionRef<void(double share_done)>;

  void start();
  /// Passes count from 1.
  void run_pass(int pass, const Collection& documents, Report report);
  void offline_pass(const Regularization& regularization, int pass, const Collection& documents, const EStep& step,
                    Report report);
  void online_pass(const Regularization& regularization, int pass, const EStep& step, Report report);
  void weigh_topics(double scale);
  void count_parents(const Regularization& regularization);
  void update_phi(const Regularization& regularization);
  void restore_frozen();
  void aim_at_theta_sparsity(int pass);
  Level finish(int last_pass);
  /// All that one pass leaves to the next. The same calls write a checkpoint and read it.
  void transfer_state(const Transfer& transfer);

  [[nodiscard]] bool is_frozen(std::size_t t) const { return plan_.inherited && plan_.inherited->frozen[t]; }
  [[nodiscard]] ThetaRules rules_of(const Regularization& regularization) const {
    return {uniform_theta(plan_.topics), plan_.doc_passes, regularization.theta_hook(), plan_.doc_tolerance,
            plan_.subjects};
  }

  LevelPlan plan_;
  const LevelInputs& inputs_;
  const Collection& collection_;
  const Dictionary& dictionary_;
  const Context& context_;
  Passes passes_;
  std::unique_ptr<RowStore> rows_;
  DenseRows* dense_ = nullptr;  // the same store, for online EM, whose plans are never sparse
  std::optional<ParentLink> link_;
  TrainedLevel trained_;
  int updates_ = 0;             // online: the batches so far
  double renewed_ = 1;          // the share of the counters that the last pass replaced
  std::optional<Block> probe_;  // some documents on which to measure Θ's sparsity
};

Engine::Engine(LevelPlan plan, const LevelInputs& inputs, const Context& context)
    : plan_(std::move(plan)),
      inputs_(inputs),
      collection_(inputs.collection),
      dictionary_(inputs.facts.dictionary),
      context_(context),
      passes_(plan_, collection_) {
  for (RegularizerSpec& spec : plan_.regularizers) {
    if (spec.sparsity && spec.acts_on_theta()) make_adjustable(spec);
  }
  for (Topic& topic : plan_.topics) topic.mass = ratio(dictionary_.total_mass(), plan_.topics.size());
  if (plan_.sparse) {
    rows_ = std::make_unique<SparseRows>(collection_, plan_, context);
  } else {
    auto dense = std::make_unique<DenseRows>(collection_, plan_, context);
    dense_ = dense.get();
    rows_ = std::move(dense);
  }
  if (inputs.parents != nullptr) link_.emplace(*inputs.parents, plan_.topics.size(), dictionary_);
}

TrainedLevel Engine::run() {
  Checkpoints* const checkpoints = inputs_.checkpoints;
  const auto state = [&](const Transfer& transfer) { transfer_state(transfer); };
  if (checkpoints == nullptr || !checkpoints->restore(inputs_.level, state, context_)) start();

  int pass = trained_.resumed = static_cast<int>(trained_.perplexities.size());
  while (!passes_.are_over()) {
    const std::size_t size = passes_.next_size();
    const Collection& documents = size < collection_.size() ? inputs_.starter.sampled(size) : collection_;
    run_pass(++pass, documents, [&](double done) { context_.report(inputs_.stage, passes_.progress(done)); });
    passes_.note(trained_.perplexities, renewed_);
    if (checkpoints != nullptr) checkpoints->offer(inputs_.level, passes_.are_over(), state, context_);
  }
  trained_.converged = passes_.converged();
  trained_.level = finish(std::max(pass, 1));
  return std::move(trained_);
}

void Engine::start() {
  rows_->start(inputs_.starter, inputs_.seeds, inputs_.parents);
  restore_frozen();
}

void Engine::run_pass(int pass, const Collection& documents, Report report) {
  aim_at_theta_sparsity(pass);
  const Regularization regularization(plan_.regularizers, inputs_.facts, plan_.topics, pass);
  const auto step = [&](bool thetaless) {
    return EStep{rules_of(regularization), regularization.order_hook(), thetaless};
  };
  if (plan_.online) {
    online_pass(regularization, pass, step(plan_.thetaless), report);
  } else {
    if (plan_.alternate)
      offline_pass(regularization, pass, documents, step(false), [&](double /*done*/) { report(0); });
    offline_pass(regularization, pass, documents, step(plan_.thetaless), report);
  }
  const Likelihood& likelihood = rows_->likelihood();
  trained_.perplexities.push_back(likelihood.perplexity(dictionary_));
  trained_.unexplained = ratio(likelihood.unexplained, likelihood.explained + likelihood.unexplained);
}

void Engine::offline_pass(const Regularization& regularization, int pass, const Collection& documents,
                          const EStep& step, Report report) {
  rows_->begin_pass(regularization, ratio(documents.size(), inputs_.facts.documents));
  if (documents.loose().count) {
    if (step.rewrite) (void)collection_.corpus();  // which throws, as a cluster keeps no order of words
    report(0);
    rows_->count_on_cluster(
        {{plan_.topics, rows_->phi(), theta_regularizers(plan_.regularizers, pass), plan_.doc_passes, plan_.sparse},
         step.thetaless,
         plan_.doc_tolerance});
  }
  documents.for_each_block(context_, [&](const Block& block) {
    report(ratio(block.first_document, documents.size()));
    rows_->count(block, step);
  });
  // The regularisers and the parents are in the whole corpus's measure, so a sample's counters are raised to it.
  const Likelihood& read = rows_->likelihood();
  weigh_topics(documents.is_sample() ? ratio(dictionary_.total_mass(), read.explained + read.unexplained) : 1);
  count_parents(regularization);
  update_phi(regularization);
}

// A batch is several small blocks from all over the corpus, since files are often sorted by subject or date.
void Engine::online_pass(const Regularization& regularization, int pass, const EStep& step, Report report) {
  const std::vector<std::size_t> order =
      shuffled_numbers(collection_.block_count(), plan_.seed + static_cast<std::uint64_t>(pass));
  const std::size_t batches =
      std::clamp<std::size_t>(collection_.size() / online_batch(*plan_.online, collection_.size()), 1, order.size());
  rows_->begin_pass(regularization, 1);
  count_parents(regularization);
  renewed_ = 0;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    report(ratio(batch, batches));
    dense_->counters().clear_n_wt(context_);
    std::size_t documents = 0;
    for (std::size_t i = batch; i < order.size(); i += batches) {
      collection_.visit_block(order[i], context_, [&](const Block& block) {
        rows_->count(block, step);
        documents += block.size();
      });
    }
    const double rho = std::pow(plan_.online->tau0 + ++updates_, -plan_.online->kappa);
    renewed_ += rho * (1 - renewed_);
    dense_->average_counters(1 - rho, rho * ratio(collection_.size(), documents));
    weigh_topics(1);
    update_phi(regularization);
  }
}

// A topic dies when no document uses it, since smoothing would fill it with words that mean nothing.
void Engine::weigh_topics(double scale) {
  const std::vector<double> n_t = rows_->close_counts(scale);
  const double least = 1e-9 * std::accumulate(n_t.begin(), n_t.end(), 0.0);
  for (std::size_t t = 0; t < n_t.size(); ++t) {
    Topic& topic = plan_.topics[t];
    topic.dead = topic.dead || (n_t[t] <= least && !is_frozen(t));
    topic.mass = topic.dead ? 0 : n_t[t];
  }
}

void Engine::count_parents(const Regularization& regularization) {
  if (!link_) return;
  link_->fit(rows_->phi(), plan_.topics, regularization.psi_hook(), context_);
  rows_->count_parents(link_->pseudo_documents(), link_->psi());
}

void Engine::update_phi(const Regularization& regularization) {
  const PhiState state = rows_->gather_counters();
  std::vector<ScaledPhiTerm> terms = regularization.phi_terms(state, context_);
  if (!inputs_.seeds.empty()) terms.push_back(inputs_.seeds.term(plan_.topics));
  for (const PhiTermMaker& make : plan_.extra_terms) terms.push_back(make(state, plan_.topics, dictionary_));

  for (const std::size_t emptied : rows_->maximize(state, terms)) {
    if (is_frozen(emptied)) continue;
    plan_.topics[emptied].dead = true;
    plan_.topics[emptied].mass = 0;
  }
  restore_frozen();
  if (std::ranges::all_of(std::span(plan_.topics).first(plan_.subjects), &Topic::dead)) {
    throw UsageError("the regularisers or weights emptied every subject topic; weaken them");
  }
}

void Engine::restore_frozen() {
  if (plan_.inherited && std::ranges::count(plan_.inherited->frozen, true) > 0)
    rows_->put(plan_.inherited->columns, [&](std::size_t t) { return is_frozen(t); });
}

void Engine::aim_at_theta_sparsity(int pass) {
  for (RegularizerSpec& spec : plan_.regularizers) {
    if (!spec.sparsity || !spec.acts_on_theta() || spec.factor(pass) == 0) continue;
    if (!probe_) probe_.emplace(0, collection_.read(spread_sample(collection_.size(), 1000), context_));
    fit_theta_sparsity(spec, *spec.sparsity * spec.factor(pass), [&] {
      const Regularization trial(plan_.regularizers, {dictionary_, inputs_.facts.documents}, plan_.topics, pass);
      return theta_sparsity(fit_theta(*probe_, rows_->phi(), rules_of(trial), context_),
                            [&](std::size_t t) { return spec.covers(plan_.topics[t]); });
    });
  }
}

Level Engine::finish(int last_pass) {
  aim_at_theta_sparsity(last_pass);
  if (link_) {
    const Regularization regularization(plan_.regularizers, inputs_.facts, plan_.topics, last_pass);
    link_->fit(rows_->phi(), plan_.topics, regularization.psi_hook(), context_);
    link_->assign_parents(plan_.topics);
  }
  // Search by topics finds a little more if inference follows them all, which a small corpus can afford.
  return {plan_.topics, rows_->release(), inference_regularizers(plan_, last_pass), plan_.doc_passes,
          plan_.sparse && is_large(inputs_.facts.documents)};
}

void Engine::transfer_state(const Transfer& transfer) {
  transfer(trained_.perplexities);
  passes_.transfer_state(transfer);
  transfer(trained_.unexplained);
  transfer(updates_);
  for (Topic& topic : plan_.topics) {
    transfer(topic.mass);
    transfer(topic.dead);
  }
  for (RegularizerSpec& spec : plan_.regularizers) transfer(spec.tau);  // a target of sparsity moves it
  if (link_) transfer(link_->psi().cells());
  rows_->transfer_state(transfer);
}

}  // namespace

TrainedLevel run_em(LevelPlan plan, const LevelInputs& inputs, const Context& context) {
  return Engine(std::move(plan), inputs, context).run();
}

}  // namespace topicsmith
