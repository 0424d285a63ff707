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
    if (topic.is_live_subject()) topics.push_back(&topic);
  }
  return topics;
}

/// n_wa = φ_wa n_a, with n_a shared among the modalities as the corpus's mass is. Entries far below a uniform row's are
/// left out: they are most of the cells and almost none of the mass.
Counts parents_as_documents(const Level& level, std::span<const Topic* const> parents, const Dictionary& dictionary) {
  std::vector<SparseMatrix> documents(parents.size());
  PhiReader phi(level.phi);
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const Range rows = dictionary.rows(m);
    const double share = dictionary.mass(m) / dictionary.total_mass();
    const auto least = static_cast<float>(ratio(0.1, rows.size()));
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::span<const float> row = phi[w];
      for (std::size_t a = 0; a < parents.size(); ++a) {
        const float weight = row[static_cast<std::size_t>(parents[a] - level.topics.data())];
        if (weight > least)
          documents[a].add(static_cast<TokenId>(w), static_cast<float>(parents[a]->mass * share * weight));
      }
    }
  }
  for (SparseMatrix& document : documents) document.end_row();
  return without_transactions(stack_rows(documents));
}

SparseMatrix largest_cells(const SparseMatrix& documents) {
  constexpr std::size_t kKept = 500;
  SparseMatrix largest;
  for (std::size_t a = 0; a < documents.rows(); ++a) {
    const Range cells = documents.cells(a);
    std::vector<float> values(documents.values.data() + cells.begin, documents.values.data() + cells.end);
    values.resize(std::max(values.size(), kKept));
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(kKept - 1), std::greater());
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      if (documents.values[cell] >= values[kKept - 1]) largest.add(documents.columns[cell], documents.values[cell]);
    }
    largest.end_row();
  }
  return largest;
}

}  // namespace

ParentLink::ParentLink(const Level& parents, std::size_t children, const Dictionary& dictionary)
    : parents_(live_subjects(parents)),
      pseudo_documents_(0, parents_as_documents(parents, parents_, dictionary)),
      heads_(0, without_transactions(largest_cells(pseudo_documents_.counts.tokens))),
      psi_(parents_.size(), children) {}

Matrix<float> ParentLink::count_children(const Phi& phi, const Context& context) const {
  if (phi.sparse() != nullptr) return count_all_topics(heads_, *phi.sparse(), psi_, context).n_td;
  Mixtures step = fit_theta(pseudo_documents_, phi, {Matrix<float>(psi_.view()), 1}, context);
  for (std::size_t a = 0; a < psi_.rows(); ++a) {
    for (float& value : step.theta[a]) value *= step.fits[a].explained;
  }
  return std::move(step.theta);
}

void ParentLink::fit(const Phi& phi, std::span<const Topic> children, const PsiHook& sparsing, const Context& context) {
  for (std::size_t a = 0; a < psi_.rows(); ++a) {
    for (std::size_t t = 0; t < children.size(); ++t) {
      psi_[a][t] =
          children[t].background || children[t].dead ? 0 : psi_[a][t] + kRevival / static_cast<float>(children.size());
    }
    normalize(psi_[a]);
  }
  // Sparsing couples the pseudo-documents, so they take each inner pass together.
  for (int pass = 0; pass < kInnerPasses; ++pass) {
    Matrix<float> plain = count_children(phi, context);
    Matrix<float> n_ta(plain.view());
    if (sparsing) sparsing(psi_, n_ta);
    for (std::size_t a = 0; a < psi_.rows(); ++a) {
      if (normalize(n_ta[a]) > 0) {
        std::ranges::copy(n_ta[a], psi_[a].begin());
      } else if (normalize(plain[a]) > 0) {
        std::ranges::copy(plain[a], psi_[a].begin());
      }
    }
  }
}

void ParentLink::assign_parents(std::span<Topic> children) const {
  for (std::size_t t = 0; t < children.size(); ++t) {
    if (children[t].background || children[t].dead) continue;
    std::vector<Parent> all;
    for (std::size_t a = 0; a < parents_.size(); ++a) all.push_back({parents_[a]->id, psi_[a][t] * parents_[a]->mass});
    children[t].parents = strong_parents(std::move(all));
  }
}

std::vector<Parent> strong_parents(std::vector<Parent> all) {
  double total = 0;
  for (const Parent& parent : all) total += parent.weight;
  for (Parent& parent : all) parent.weight = ratio(parent.weight, total);
  std::ranges::stable_sort(all, std::greater(), &Parent::weight);
  while (all.size() > 1 && all.back().weight < kMinParentShare) all.pop_back();
  return all;
}

void link_levels(const Level& parents, Level& children, const Dictionary& dictionary, const Context& context) {
  ParentLink link(parents, children.topics.size(), dictionary);
  for (int pass = 0; pass < 10; ++pass) link.fit(children.phi, children.topics, {}, context);
  link.assign_parents(children.topics);
}

}  // namespace topicsmith
