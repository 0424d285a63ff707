#include "topicsmith/model/regularization.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

bool names_topic(std::string_view name, const Topic& topic) {
  return name == topic.id || name == "all" || name == (topic.background ? "background" : "subject");
}

Scope resolve(const RegularizerSpec& spec, const Dictionary& dictionary, std::span<const Topic> topics,
              std::uint64_t documents) {
  Scope scope{dictionary, topics, std::vector<float>(topics.size())};
  for (const std::string& name : spec.topics.empty() ? std::vector<std::string>{"subject"} : spec.topics) {
    if (std::ranges::none_of(topics, [&](const Topic& topic) { return names_topic(name, topic); })) {
      throw UsageError(fmt::format("{} names the topic {}, but the topics are {} to {}", spec.name(), quote(name),
                                   topics.front().id, topics.back().id));
    }
    for (std::size_t t = 0; t < topics.size(); ++t) {
      if (names_topic(name, topics[t]) && !topics[t].dead) scope.chosen[t] = 1;
    }
  }
  scope.chosen_count = std::accumulate(scope.chosen.begin(), scope.chosen.end(), 0.0);

  if (!spec.acts_on_phi() && !spec.modalities.empty()) {
    throw UsageError(fmt::format("{} acts on documents' topics, so it takes no modality", spec.name()));
  }
  scope.modalities.resize(dictionary.modality_count(), spec.modalities.empty());
  for (const std::string& name : spec.modalities) scope.modalities[dictionary.tokens().require_modality(name)] = true;

  for (std::size_t m = 0; m < dictionary.modality_count(); ++m)
    scope.mean_length += ratio(dictionary.mass(m), documents);
  return scope;
}

/// n / r, where n = Σ n_wt and r = Σ |r_wt| over the modality and the chosen topics.
double mass_per_term(const PhiTerm& term, const PhiState& state, const Scope& scope, Range rows,
                     const Context& context) {
  const std::vector<double> sums = parallel_sum(context, rows, 512, 2, [&](Range piece, std::span<double> totals) {
    std::vector<float> r_wt(scope.chosen.size());
    for (std::size_t row = piece.begin; row < piece.end; ++row) {
      term(static_cast<TokenId>(row), r_wt);
      for (std::size_t t = 0; t < r_wt.size(); ++t) {
        totals[0] += scope.chosen[t] * state.n_wt[row][t];
        totals[1] += scope.chosen[t] * std::abs(r_wt[t]);
      }
    }
  });
  return ratio(sums[0], sums[1]);
}

template <PhiRegularizer T>
ScaledPhiTerm scale(const T& regularizer, const RegularizerSpec& spec, const PhiState& state, const Scope& scope,
                    const Context& context) {
  ScaledPhiTerm scaled{regularizer.phi_term(state, scope), std::vector<std::vector<float>>(scope.modalities.size())};
  for (std::size_t m = 0; m < scope.modalities.size(); ++m) {
    if (!scope.modalities[m]) continue;
    double tau = spec.tau;
    if (!spec.absolute) {
      if constexpr (requires { regularizer.absolute_tau(tau, scope); }) {
        tau = regularizer.absolute_tau(tau, scope);
      } else {
        tau *= mass_per_term(scaled.term, state, scope, scope.dictionary.rows(m), context);
      }
    }
    for (const float chosen : scope.chosen) scaled.factors[m].push_back(static_cast<float>(chosen * tau));
  }
  return scaled;
}

}  // namespace

Regularization::Regularization(std::span<const RegularizerSpec> specs, const Dictionary& dictionary,
                               std::span<const Topic> topics, std::uint64_t documents)
    : specs_(specs) {
  for (const RegularizerSpec& spec : specs) scopes_.push_back(resolve(spec, dictionary, topics, documents));
}

kernels::ThetaHook Regularization::theta_hook() const {
  std::vector<kernels::ThetaHook> hooks;
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    std::visit(
        [&]<class T>(const T& regularizer) {
          if constexpr (ThetaRegularizer<T>) {
            hooks.push_back(regularizer.theta_term({specs_[i].tau, specs_[i].absolute}, scopes_[i]));
          }
        },
        specs_[i].kind);
  }
  if (hooks.empty()) return {};
  return [hooks = std::move(hooks)](const kernels::InnerPass& pass, std::span<float> sum) {
    for (const kernels::ThetaHook& hook : hooks) hook(pass, sum);
  };
}

std::vector<ScaledPhiTerm> Regularization::phi_terms(MatrixView<const float> phi, MatrixView<const double> n_wt,
                                                     const Context& context) const {
  std::vector<ScaledPhiTerm> terms;
  const PhiState state{phi, n_wt};
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    std::visit(
        [&]<class T>(const T& regularizer) {
          if constexpr (PhiRegularizer<T>) terms.push_back(scale(regularizer, specs_[i], state, scopes_[i], context));
        },
        specs_[i].kind);
  }
  return terms;
}

}  // namespace topicsmith
