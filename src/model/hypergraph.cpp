#include "topicsmith/model/hypergraph.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace topicsmith {
namespace {

Counts as_plain_tokens(const Counts& counts, std::size_t tokens) {
  SparseMatrix merged;
  for (std::size_t document = 0; document < counts.tokens.rows(); ++document) {
    const Range plain = counts.tokens.cells(document);
    for (std::size_t cell = plain.begin; cell < plain.end; ++cell) {
      merged.add(counts.tokens.columns[cell], counts.tokens.values[cell]);
    }
    const Range linked = counts.transactions.cells(document);
    for (std::size_t x = linked.begin; x < linked.end; ++x) {
      merged.add(static_cast<TokenId>(tokens + x), counts.transactions.values[x]);
    }
    merged.end_row();
  }
  return without_transactions(std::move(merged));
}

}  // namespace

Hypergraph::Hypergraph(const Block& block, MatrixView<const float> phi, const Context& context)
    : members_(block.counts.members),
      tokens_(phi.rows),
      expanded_(block.first_document, as_plain_tokens(block.counts, tokens_)),
      phi_(tokens_ + members_.rows(), phi.columns),
      log_scales_(members_.rows()) {
  std::ranges::copy(phi.cells(), phi_.view().data);
  parallel_for(context, {0, members_.rows()}, 512, [&](Range transactions) {
    std::vector<double> product(phi.columns);
    for (std::size_t x = transactions.begin; x < transactions.end; ++x) {
      std::ranges::fill(product, 1.0);
      for (std::size_t cell = members_.offsets[x]; cell < members_.offsets[x + 1]; ++cell) {
        std::ranges::transform(product, phi[members_.columns[cell]], product.begin(), std::multiplies());
        const double largest = std::ranges::max(product);
        if (largest == 0) break;
        for (double& value : product) value /= largest;
        log_scales_[x] += std::log(largest);
      }
      std::ranges::transform(product, phi_[tokens_ + x].begin(), [](double value) {
        return value < kernels::kMinProbability ? 0 : static_cast<float>(value);
      });
    }
  });
}

Mixtures Hypergraph::fit(const ThetaRules& rules, const Context& context) const {
  Mixtures mixtures = topicsmith::fit_theta(expanded_, phi_, rules, context);
  const SparseMatrix& counts = expanded_.counts.tokens;
  for (std::size_t document = 0; document < counts.rows(); ++document) {
    double shift = 0;
    for (std::size_t cell = counts.offsets[document]; cell < counts.offsets[document + 1]; ++cell) {
      if (counts.columns[cell] < tokens_ || mixtures.ratios[cell] == 0) continue;
      shift += counts.values[cell] * log_scales_[counts.columns[cell] - tokens_];
    }
    mixtures.fits[document].log_likelihood += static_cast<float>(shift);
  }
  return mixtures;
}

Mixtures Hypergraph::fit_theta(const ThetaRules& rules, const Context& context) const {
  Mixtures mixtures = fit(rules, context);
  mixtures.ratios.clear();
  return mixtures;
}

void Hypergraph::e_step(const ThetaRules& rules, Counters& counters, const Context& context) const {
  Counters expanded(phi_.rows(), phi_.columns());
  add_counters(expanded_, phi_, fit(rules, context), expanded, context);
  const auto add_row = [&](std::size_t from, std::size_t to) {
    std::ranges::transform(counters.n_wt[to], expanded.n_wt[from], counters.n_wt[to].begin(), std::plus());
    counters.impossible[to] += expanded.impossible[from];
  };
  for (std::size_t token = 0; token < tokens_; ++token) add_row(token, token);
  for (std::size_t x = 0; x < members_.rows(); ++x) {
    for (std::size_t cell = members_.offsets[x]; cell < members_.offsets[x + 1]; ++cell) {
      add_row(tokens_ + x, members_.columns[cell]);
    }
  }
  counters.log_likelihood += expanded.log_likelihood;
  counters.explained += expanded.explained;
  counters.unexplained += expanded.unexplained;
}

}  // namespace topicsmith
