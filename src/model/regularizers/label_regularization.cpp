#include "topicsmith/model/regularizers/label_regularization.h"

namespace topicsmith {

PhiTerm LabelRegularization::phi_term(const PhiState& /*state*/, const Scope& scope, const Context& /*context*/) const {
  return [*this, &scope](const TokenRow& row, std::span<float> r_wt) {
    double total = 0;
    for (std::size_t t = 0; t < r_wt.size(); ++t) total += scope.chosen[t] * row.n_wt[t];
    const double factor = ratio(by_frequency ? scope.facts.dictionary.frequency(row.token) : 1, total);
    for (std::size_t t = 0; t < r_wt.size(); ++t) r_wt[t] = static_cast<float>(factor * row.n_wt[t]);
  };
}

}  // namespace topicsmith
