#pragma once

#include <span>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// Ties a level to the one above (hARTM; Chirkova and Vorontsov, 2016). Each parent topic is a pseudo-document with
/// the parent's counts n_wa, and its θ is ψ_ta = p(t|a). Background topics take no part.
class ParentLink {
 public:
  /// The level must outlive it.
  ParentLink(const Level& parents, std::size_t children, const Dictionary& dictionary);

  /// Moves Ψ towards the best one for this Φ. `sparsing` may be empty.
  void fit(const Phi& phi, std::span<const Topic> children, const PsiHook& sparsing, const Context& context);
  [[nodiscard]] const Block& pseudo_documents() const { return pseudo_documents_; }
  [[nodiscard]] MatrixView<float> psi() { return psi_; }
  /// Gives each live subject topic its strong parents.
  void assign_parents(std::span<Topic> children) const;

 private:
  [[nodiscard]] Matrix<float> count_children(const Phi& phi, const Context& context) const;

  std::vector<const Topic*> parents_;
  Block pseudo_documents_;
  Block heads_;  // their largest cells: enough to find Ψ on a sparse Φ, where all would cost more than the documents do
  Matrix<float> psi_;  // parents × children
};

/// From the weights of all of a topic's parents, in any scale: the best, and any other with p(a|t) ≥ 0.1.
std::vector<Parent> strong_parents(std::vector<Parent> all);

/// Gives the children their parents, for two levels that were not trained together.
void link_levels(const Level& parents, Level& children, const Dictionary& dictionary, const Context& context);

}  // namespace topicsmith
