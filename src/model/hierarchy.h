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
  ParentLink(const Level& parents, const Dictionary& dictionary);

  /// Moves Ψ towards the best one for this Φ. `sparsing` may be empty.
  void fit(MatrixView<const float> phi, std::span<const Topic> children, const PsiHook& sparsing,
           const Context& context);
  /// What the pseudo-documents add to n_wt under that Ψ.
  void count(MatrixView<const float> phi, Counters& counters, const Context& context) const;
  /// Gives each live subject topic its best parent, and any other with p(a|t) ≥ 0.1.
  void assign_parents(std::span<Topic> children) const;

 private:
  std::vector<const Topic*> parents_;
  Block pseudo_documents_;
  Matrix<float> psi_;  // parents × children
};

/// Gives the children their parents, for two levels that were not trained together.
void link_levels(const Level& parents, Level& children, const Dictionary& dictionary, const Context& context);

}  // namespace topicsmith
