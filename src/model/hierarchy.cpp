#include "topicsmith/model/hierarchy.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr double kMinParentShare = 0.1;
constexpr int kInnerPasses = 3;    // Ψ carries over from pass to pass, so it needs few
constexpr float kRevival = 0.01F;  // of the uniform Ψ, mixed in at each pass so that no early zero is final

std::vector<const Topic*> live_subjects(const Level& level) {
  std::vector<const Topic*> topics;
  for (const Topic& topic : level.topics) {
    if (!topic.background && !topic.dead) topics.push_back(&topic);
  }
  return topics;
}

/// n_wa = φ_wa n_a, with n_a shared among the modalities as the corpus's mass is. Entries far below a uniform row's are
/// left out: they are most of the cells and almost none of the mass.
Counts parents_as_documents(const Level& level, std::span<const Topic* const> parents, const Dictionary& dictionary) {
  SparseMatrix counts;
  for (const Topic* parent : parents) {
    const auto a = static_cast<std::size_t>(parent - level.topics.data());
    for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
      const Range rows = dictionary.rows(m);
      const double mass = parent->mass * dictionary.mass(m) / dictionary.total_mass();
      for (std::size_t w = rows.begin; w < rows.end; ++w) {
        if (level.phi[w][a] > ratio(0.1, rows.size())) {
          counts.add(static_cast<TokenId>(w), static_cast<float>(mass * level.phi[w][a]));
        }
      }
    }
    counts.end_row();
  }
  return without_transactions(std::move(counts));
}

}  // namespace

ParentLink::ParentLink(const Level& parents, const Dictionary& dictionary)
    : parents_(live_subjects(parents)), pseudo_documents_(0, parents_as_documents(parents, parents_, dictionary)) {}

void ParentLink::fit(MatrixView<const float> phi, std::span<const Topic> children, const PsiHook& sparsing,
                     const Context& context) {
  if (psi_.rows() == 0) psi_ = Matrix<float>(parents_.size(), children.size());
  for (std::size_t a = 0; a < psi_.rows(); ++a) {
    for (std::size_t t = 0; t < children.size(); ++t) {
      psi_[a][t] =
          children[t].background || children[t].dead ? 0 : psi_[a][t] + kRevival / static_cast<float>(children.size());
    }
    normalize(psi_[a]);
  }
  // Sparsing couples the pseudo-documents, so they take each inner pass together.
  for (int pass = 0; pass < kInnerPasses; ++pass) {
    const Mixtures step = fit_theta(pseudo_documents_, phi, {Matrix<float>(psi_.view()), 1}, context);
    Matrix<float> n_ta(step.theta.view());
    for (std::size_t a = 0; a < psi_.rows(); ++a) {
      for (float& value : n_ta[a]) value *= step.fits[a].explained;
    }
    if (sparsing) sparsing(psi_, n_ta);
    for (std::size_t a = 0; a < psi_.rows(); ++a) {
      std::ranges::copy(normalize(n_ta[a]) > 0 ? std::as_const(n_ta)[a] : step.theta[a], psi_[a].begin());
    }
  }
}

void ParentLink::count(MatrixView<const float> phi, Counters& counters, const Context& context) const {
  e_step(pseudo_documents_, phi, {Matrix<float>(psi_.view()), 0}, counters, context);
}

void ParentLink::assign_parents(std::span<Topic> children) const {
  for (std::size_t t = 0; t < children.size(); ++t) {
    if (children[t].background || children[t].dead) continue;
    std::vector<Parent> all;
    double total = 0;
    for (std::size_t a = 0; a < parents_.size(); ++a) {
      all.push_back({parents_[a]->id, psi_[a][t] * parents_[a]->mass});
      total += all.back().weight;
    }
    for (Parent& parent : all) parent.weight = ratio(parent.weight, total);
    std::ranges::stable_sort(all, std::greater(), &Parent::weight);
    all.erase(
        std::find_if(all.begin() + 1, all.end(), [](const Parent& parent) { return parent.weight < kMinParentShare; }),
        all.end());
    children[t].parents = std::move(all);
  }
}

void link_levels(const Level& parents, Level& children, const Dictionary& dictionary, const Context& context) {
  ParentLink link(parents, dictionary);
  for (int pass = 0; pass < 10; ++pass) link.fit(children.phi, children.topics, {}, context);
  link.assign_parents(children.topics);
}

}  // namespace topicsmith
