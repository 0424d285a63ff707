#pragma once

#include <concepts>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/model/m_step.h"
#include "topicsmith/model/ordered_e_step.h"
#include "topicsmith/model/topic.h"

namespace topicsmith {

// A regulariser is a struct of its own parameters that meets one of the concepts below. Its topics, modalities,
// strength and schedule are handled for it: see regularization.h.

/// What regularisers may know of the training data. Inference has only the first two.
struct TrainingFacts {
  const Dictionary& dictionary;
  std::uint64_t documents;
  const Corpus* corpus = nullptr;
  const SparseMatrix* cooccurrences = nullptr;  // for those that declare kNeedsCooccurrences
};

/// Where a regulariser acts.
struct Scope {
  TrainingFacts facts;
  std::span<const Topic> topics;   // with their masses n_t
  std::vector<std::size_t> named;  // the subset S, ascending
  std::vector<float> chosen;       // 1 for each live topic in S, else 0
  double chosen_count = 0;         // |S|
  std::vector<bool> modalities;    // whether each is chosen

  /// Σ_m λ_m N_m / D.
  [[nodiscard]] double mean_length() const;
  /// These throw a UsageError that names what is there.
  [[nodiscard]] std::size_t topic_index(const std::string& id) const;
  [[nodiscard]] ModalityId only_modality(std::string_view regularizer) const;
};

/// A term of the M-step that no settings describe. The topics have their masses.
using PhiTermMaker = std::function<ScaledPhiTerm(const PhiState&, std::span<const Topic>, const Dictionary&)>;

/// A weighted link between two topics or two tokens, as a parameter.
struct Edge {
  std::string from;
  std::string to;
  double weight = 1;
};

struct Strength {
  double tau = 1;
  bool absolute = false;
  double factor = 1;  // from the schedule; it multiplies the absolute τ
};

/// phi_term gives r_wt = φ_wt ∂R/∂φ_wt at τ = 1; values outside the scope are ignored. A relative τ is a share of the
/// counters' mass, unless the regulariser converts it itself with `absolute_tau(double, const Scope&)`.
/// A term that reads only the row it is given also works on a sparse level. One that reads the state's matrices must
/// say so with `bool needs_full_phi() const`.
template <class T>
concept PhiRegularizer =
    requires(const T& regularizer, const PhiState& state, const Scope& scope, const Context& context) {
      { regularizer.phi_term(state, scope, context) } -> std::same_as<PhiTerm>;
    };

/// theta_term adds r_td = τ θ_td ∂R/∂θ_td for the chosen topics, of which a pass may show only a shortlist.
template <class T>
concept ThetaRegularizer = requires(const T& regularizer, Strength strength, const Scope& scope) {
  { regularizer.theta_term(strength, scope) } -> std::same_as<kernels::ThetaHook>;
};

/// order_term rewrites p_tdw along a text.
template <class T>
concept OrderRegularizer = requires(const T& regularizer, Strength strength, const Scope& scope) {
  { regularizer.order_term(strength, scope) } -> std::same_as<OrderHook>;
};

/// Adds to n_ta, given as parents × child topics, from the Ψ that they were counted with.
using PsiHook = std::function<void(MatrixView<const float> psi, MatrixView<float> n_ta)>;

template <class T>
concept PsiRegularizer = requires(const T& regularizer, Strength strength, const Scope& scope) {
  { regularizer.psi_term(strength, scope) } -> std::same_as<PsiHook>;
};

/// g / (1 − g): what must be added to a mass for the addition to be the share g of the result.
double added_share(double g);

/// Throws a UsageError that names the regulariser, unless its parameters meet the condition.
void require_parameter(bool condition, std::string_view regularizer, std::string_view rule);

/// Σ_t p_t over the background topics.
double background_share(std::span<const float> p, std::span<const Topic> topics);

/// Moves the share `weight` of p's mass within S to the places that `target` gives within S.
void move_towards(std::span<float> p, std::span<const float> target, double weight, const Scope& scope);

}  // namespace topicsmith
