#include "topicsmith/model/regularizers/specified_sparsity.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace topicsmith {
namespace {

/// A counter and its negated index, so that of equal counters the first ranks highest.
using Rank = std::pair<double, std::ptrdiff_t>;

Rank rank_of(double count, std::size_t index) { return {count, -static_cast<std::ptrdiff_t>(index)}; }

Rank lowest_kept(std::vector<Rank> ranks, const SpecifiedSparsity& rule) {
  if (ranks.empty()) return {};
  double total = 0;
  for (const Rank& rank : ranks) total += rank.first;
  const auto end = ranks.begin() + std::min<std::ptrdiff_t>(rule.keep, std::ssize(ranks));
  std::ranges::partial_sort(ranks, end, std::greater());
  double held = 0;
  for (auto rank = ranks.begin(); rank != end; ++rank) {
    held += rank->first;
    if (held >= rule.mass * total) return *rank;
  }
  return *(end - 1);
}

}  // namespace

PhiTerm SpecifiedSparsity::phi_term(const PhiState& state, const Scope& scope, const Context& context) const {
  require_parameter(keep >= 1 && mass > 0 && mass <= 1, kName,
                    "needs keep of at least 1, and a mass above 0 and up to 1");
  if (per_token) {
    return [*this, &scope](const TokenRow& row, std::span<float> r_wt) {
      std::vector<Rank> ranks;
      for (const std::size_t t : scope.named) ranks.push_back(rank_of(row.n_wt[t], t));
      const Rank floor = lowest_kept(std::move(ranks), *this);
      for (std::size_t t = 0; t < r_wt.size(); ++t) {
        r_wt[t] = rank_of(row.n_wt[t], t) < floor ? -static_cast<float>(row.n_wt[t]) : 0;
      }
    };
  }
  const MatrixView<const double> n_wt = state.n_wt;
  const Dictionary& dictionary = scope.facts.dictionary;
  std::vector<std::vector<Rank>> floors(dictionary.modality_count(), std::vector<Rank>(n_wt.columns));
  for (std::size_t m = 0; m < floors.size(); ++m) {
    if (!scope.modalities[m]) continue;
    parallel_for(context, {0, n_wt.columns}, 1, [&](Range topic) {
      std::vector<Rank> ranks;
      for (std::size_t w = dictionary.rows(m).begin; w < dictionary.rows(m).end; ++w) {
        ranks.push_back(rank_of(n_wt[w][topic.begin], w));
      }
      floors[m][topic.begin] = lowest_kept(std::move(ranks), *this);
    });
  }
  return [floors, &dictionary](const TokenRow& row, std::span<float> r_wt) {
    const std::vector<Rank>& floor = floors[dictionary.tokens()[row.token].modality];
    for (std::size_t t = 0; t < r_wt.size(); ++t) {
      r_wt[t] = rank_of(row.n_wt[t], row.token) < floor[t] ? -static_cast<float>(row.n_wt[t]) : 0;
    }
  };
}

}  // namespace topicsmith
