#include "topicsmith/model/regularization.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/model/sparsity_target.h"

namespace topicsmith {
namespace {

Scope resolve(const RegularizerSpec& spec, const TrainingFacts& facts, std::span<const Topic> topics) {
  Scope scope{.facts = facts, .topics = topics, .chosen = std::vector<float>(topics.size())};
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (!spec.covers(topics[t])) continue;
    scope.named.push_back(t);
    if (!topics[t].dead) scope.chosen[t] = 1;
  }
  scope.chosen_count = std::accumulate(scope.chosen.begin(), scope.chosen.end(), 0.0);
  scope.modalities.resize(facts.dictionary.modality_count(), spec.modalities.empty());
  for (const std::string& name : spec.modalities) {
    scope.modalities[facts.dictionary.tokens().require_modality(name)] = true;
  }
  return scope;
}

/// γ n_t / r_t + (1 − γ) n / r by topic, where r_t = Σ_w |r_wt| over the modality, and n and r are sums over S.
std::vector<double> mass_per_term(const PhiTerm& term, const PhiState& state, const Scope& scope, Range rows,
                                  double gamma, const Context& context) {
  const std::size_t topics = state.topics();
  const std::vector<double> totals =
      parallel_sum(context, rows, 512, 2 * topics, [&](Range piece, std::span<double> sums) {
        Matrix<float> buffer(1, topics);
        const std::span<float> r_wt = buffer[0];
        state.for_each_row(piece, [&](const TokenRow& row) {
          term(row, r_wt);
          for (std::size_t t = 0; t < topics; ++t) sums[t] += row.n_wt[t];
          for (std::size_t t = 0; t < topics; ++t) sums[topics + t] += std::abs(r_wt[t]);
        });
      });
  const std::span<const double> n_t = std::span(totals).first(topics);
  const std::span<const double> r_t = std::span(totals).last(topics);
  const double overall = ratio(std::inner_product(n_t.begin(), n_t.end(), scope.chosen.begin(), 0.0),
                               std::inner_product(r_t.begin(), r_t.end(), scope.chosen.begin(), 0.0));
  std::vector<double> factors;
  for (std::size_t t = 0; t < n_t.size(); ++t) factors.push_back(gamma * ratio(n_t[t], r_t[t]) + (1 - gamma) * overall);
  return factors;
}

/// The absolute τ for each topic of a modality, over the τ that was asked for.
template <PhiRegularizer T>
std::vector<double> conversion(const T& regularizer, const RegularizerSpec& spec, const PhiTerm& term,
                               const PhiState& state, const Scope& scope, std::size_t modality,
                               const Context& context) {
  std::vector<double> same(scope.topics.size(), 1);
  if (spec.absolute) return same;
  if constexpr (requires { regularizer.absolute_tau(spec.tau, scope); }) {
    if (const auto tau = spec.gamma ? std::nullopt : std::optional(regularizer.absolute_tau(spec.tau, scope))) {
      std::ranges::fill(same, *tau / spec.tau);
      return same;
    }
  }
  return mass_per_term(term, state, scope, scope.facts.dictionary.rows(modality), spec.gamma.value_or(0), context);
}

template <class... Args>
std::function<void(Args...)> in_turn(std::vector<std::function<void(Args...)>> hooks) {
  std::erase_if(hooks, std::logical_not());
  if (hooks.size() <= 1) return hooks.empty() ? nullptr : hooks.front();
  return [hooks = std::move(hooks)](Args... args) {
    for (const auto& hook : hooks) hook(args...);
  };
}

}  // namespace

Regularization::Regularization(std::span<const RegularizerSpec> specs, const TrainingFacts& facts,
                               std::span<const Topic> topics, int pass) {
  for (const RegularizerSpec& spec : specs) {
    Active active{&spec, {spec.tau, spec.absolute, spec.factor(pass)}, resolve(spec, facts, topics)};
    if (spec.tau != 0 && active.strength.factor != 0 && active.scope.chosen_count > 0) {
      active_.push_back(std::move(active));
    }
  }
}

void Regularization::for_each(const auto& visit) const {
  for (const Active& active : active_) {
    std::visit([&](const auto& regularizer) { visit(regularizer, active); }, active.spec->kind);
  }
}

kernels::ThetaHook Regularization::theta_hook() const {
  std::vector<kernels::ThetaHook> hooks;
  for_each([&]<class T>(const T& regularizer, const Active& active) {
    if constexpr (ThetaRegularizer<T>) {
      std::vector<kernels::ThetaHook> by_pass;
      for (const double alpha : active.spec->alpha_iter.empty() ? std::vector{1.0} : active.spec->alpha_iter) {
        Strength strength = active.strength;
        strength.factor *= alpha;
        by_pass.push_back(regularizer.theta_term(strength, active.scope));
      }
      if (by_pass.size() == 1 || !by_pass.front()) {
        hooks.push_back(by_pass.front());
        return;
      }
      hooks.emplace_back([by_pass](const kernels::InnerPass& pass, std::span<float> sum) {
        by_pass[std::min<std::size_t>(pass.number, by_pass.size() - 1)](pass, sum);
      });
    }
  });
  return in_turn(std::move(hooks));
}

OrderHook Regularization::order_hook() const {
  std::vector<OrderHook> hooks;
  for_each([&]<class T>(const T& regularizer, const Active& active) {
    if constexpr (OrderRegularizer<T>) hooks.push_back(regularizer.order_term(active.strength, active.scope));
  });
  return in_turn(std::move(hooks));
}

PsiHook Regularization::psi_hook() const {
  std::vector<PsiHook> hooks;
  for_each([&]<class T>(const T& regularizer, const Active& active) {
    if constexpr (PsiRegularizer<T>) hooks.push_back(regularizer.psi_term(active.strength, active.scope));
  });
  return in_turn(std::move(hooks));
}

template <PhiRegularizer T>
ScaledPhiTerm Regularization::scaled_term(const T& regularizer, const Active& active, const PhiState& state,
                                          const Context& context) {
  const Scope& scope = active.scope;
  ScaledPhiTerm scaled{regularizer.phi_term(state, scope, context),
                       std::vector<std::vector<float>>(scope.modalities.size())};
  for (std::size_t m = 0; m < scope.modalities.size(); ++m) {
    if (!scope.modalities[m]) continue;
    const std::vector<double> factors = conversion(regularizer, *active.spec, scaled.term, state, scope, m, context);
    for (std::size_t t = 0; t < factors.size(); ++t) {
      scaled.factors[m].push_back(
          static_cast<float>(scope.chosen[t] * active.strength.factor * active.strength.tau * factors[t]));
    }
  }
  return scaled;
}

std::vector<ScaledPhiTerm> Regularization::phi_terms(const PhiState& state, const Context& context) const {
  std::vector<ScaledPhiTerm> terms;
  for_each([&]<class T>(const T& regularizer, const Active& active) {
    if constexpr (PhiRegularizer<T>) {
      if (active.spec->sparsity || (state.sparse_phi && active.spec->is_plain_smoothing())) return;
      terms.push_back(scaled_term(regularizer, active, state, context));
    }
  });
  // A target must know all the other terms.
  for (const Active& active : active_) {
    if (!active.spec->sparsity || !active.spec->acts_on_phi()) continue;
    terms.push_back(phi_sparsity_term(*active.spec->sparsity * active.strength.factor, state, terms, active.scope));
  }
  return terms;
}

Matrix<float> Regularization::smoothing(std::size_t rows, std::size_t topics) const {
  Matrix<float> priors(rows, topics);
  for (const Active& active : active_) {
    if (!active.spec->is_plain_smoothing()) continue;
    const auto& smooth = std::get<SmoothPhi>(active.spec->kind);
    const ScaledPhiTerm term = scaled_term(smooth, active, {}, {});
    for (std::size_t m = 0; m < term.factors.size(); ++m) {
      const std::span<float> prior = priors[2 * m + (smooth.by_frequency ? 1 : 0)];
      std::ranges::transform(term.factors[m], prior, prior.begin(), std::plus());
    }
  }
  return priors;
}

}  // namespace topicsmith
