#include "topicsmith/model/ordered_e_step.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

/// One document as a list of items: its positions, then its tokens that have none.
class OrderedDocument {
 public:
  OrderedDocument(const SparseMatrix& counts, std::size_t row, std::span<const TokenId> sequence) {
    const Range cells = counts.cells(row);
    const auto tokens = std::span(counts.columns).subspan(cells.begin, cells.size());
    std::vector<float> occurrences(cells.size());
    std::vector<std::size_t> items;
    for (const TokenId token : sequence) {
      const auto found = std::ranges::lower_bound(tokens, token);
      if (found == tokens.end() || *found != token) continue;
      items.push_back(static_cast<std::size_t>(found - tokens.begin()));
      ++occurrences[items.back()];
    }
    positions_ = items.size();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (occurrences[cell] == 0) items.push_back(cell);
    }
    for (const std::size_t cell : items) {
      tokens_.push_back(tokens[cell]);
      weights_.push_back(counts.values[cells.begin + cell] / std::max(occurrences[cell], 1.0F));
    }
  }

  void fit(std::size_t document, MatrixView<const float> phi, const ThetaRules& rules, const OrderHook& rewrite) {
    p_ = Matrix<float>(tokens_.size(), phi.columns);
    std::vector<float> theta(rules.start[0].begin(), rules.start[0].end());
    const float length = std::accumulate(weights_.begin(), weights_.end(), 0.0F);
    for (int pass = 0;; ++pass) {
      find_shares(phi, theta);
      rewrite(p_.view().slice(0, positions_));
      if (pass == rules.passes) return;

      std::vector<float> n_td(theta.size());
      for (std::size_t i = 0; i < tokens_.size(); ++i) {
        for (std::size_t t = 0; t < theta.size(); ++t) n_td[t] += weights_[i] * p_[i][t];
      }
      Matrix<float> row(1, n_td.size());
      const std::span<float> sum = row[0];
      std::ranges::copy(n_td, sum.begin());
      if (rules.regularize) rules.regularize({document, pass, length, theta, n_td}, sum);
      if (normalize(sum) == 0) sum[static_cast<std::size_t>(std::ranges::max_element(n_td) - n_td.begin())] = 1;
      std::ranges::copy(sum, theta.begin());
    }
  }

  void add_to(Counters& counters) const {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      for (std::size_t t = 0; t < p_.columns(); ++t) counters.n_wt[tokens_[i]][t] += weights_[i] * p_[i][t];
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (probabilities_[i] > 0) {
        counters.log_likelihood += weights_[i] * std::log(probabilities_[i]);
        counters.explained += weights_[i];
      } else {
        counters.unexplained += weights_[i];
        counters.impossible[tokens_[i]] += weights_[i];
      }
    }
  }

 private:
  void find_shares(MatrixView<const float> phi, std::span<const float> theta) {
    probabilities_.clear();
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      std::ranges::transform(phi[tokens_[i]], theta, p_[i].begin(), std::multiplies());
      probabilities_.push_back(normalize(p_[i]));
    }
  }

  std::vector<TokenId> tokens_;
  std::vector<float> weights_;
  std::size_t positions_ = 0;
  Matrix<float> p_;                    // items × topics
  std::vector<double> probabilities_;  // p(w|d) by item
};

}  // namespace

void ordered_e_step(const Block& block, FunctionRef<std::vector<TokenId>(std::size_t)> sequence,
                    MatrixView<const float> phi, const ThetaRules& rules, const OrderHook& rewrite, Counters& counters,
                    const Context& context) {
  if (block.counts.members.rows() > 0) throw UsageError("regularisers of word order cannot be used with transactions");
  // Documents are fitted in parallel and added in order.
  std::vector<std::size_t> rows(2 * thread_count());
  std::vector<std::optional<OrderedDocument>> documents(rows.size());
  std::size_t next = 0;
  ordered_pipeline(
      rows.size(),
      [&](std::size_t slot) {
        context.check();
        rows[slot] = next++;
        return rows[slot] < block.size();
      },
      [&](std::size_t slot) {
        const std::size_t document = block.first_document + rows[slot];
        documents[slot].emplace(block.counts.tokens, rows[slot], sequence(document)).fit(document, phi, rules, rewrite);
      },
      [&](std::size_t slot) { documents[slot]->add_to(counters); });
}

}  // namespace topicsmith
