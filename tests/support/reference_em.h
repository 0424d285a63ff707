#pragma once

#include <cmath>
#include <numeric>

#include "support/tables.h"

// EM written straight from its formulas, in double precision.
namespace topicsmith::test {

inline std::vector<double> norm(std::vector<double> values) {
  for (double& value : values) value = std::max(value, 0.0);
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value = total > 0 ? value / total : 0;
  return values;
}

/// Normalises each column.
inline Table norm_columns(Table table) {
  for (std::size_t t = 0; t < table[0].size(); ++t) {
    const std::vector<double> values = norm(column(table, t));
    for (std::size_t w = 0; w < table.size(); ++w) table[w][t] = values[w];
  }
  return table;
}

/// x_ij ∂R/∂x_ij by central differences.
inline Table scaled_gradient(const auto& criterion, const Table& at) {
  constexpr double kStep = 1e-5;
  Table gradient = at;
  for (std::size_t i = 0; i < at.size(); ++i) {
    for (std::size_t j = 0; j < at[i].size(); ++j) {
      Table up = at;
      Table down = at;
      up[i][j] *= 1 + kStep;
      down[i][j] *= 1 - kStep;
      gradient[i][j] = (criterion(up) - criterion(down)) / (2 * kStep);
    }
  }
  return gradient;
}

struct ReferenceStep {
  Table theta;  // documents × topics
  Table n_wt;
  double log_likelihood = 0;
};

/// `r_td` is added to every n_td.
inline ReferenceStep reference_e_step(const Table& counts, const Table& phi, int passes, double r_td = 0) {
  const std::size_t topics = phi[0].size();
  ReferenceStep step{{}, zeros(phi.size(), topics)};
  for (const auto& n_d : counts) {
    std::vector<double> theta(topics, 1.0 / static_cast<double>(topics));
    const auto for_each_share = [&](const auto& add) {
      for (std::size_t w = 0; w < phi.size(); ++w) {
        if (n_d[w] == 0) continue;
        const double p = std::inner_product(theta.begin(), theta.end(), phi[w].begin(), 0.0);
        for (std::size_t t = 0; t < topics && p > 0; ++t) add(w, t, n_d[w] * phi[w][t] * theta[t] / p, p);
      }
    };
    for (int pass = 0; pass < passes && std::ranges::max(n_d) > 0; ++pass) {
      std::vector<double> n_td(topics, r_td);
      for_each_share([&](std::size_t, std::size_t t, double count, double) { n_td[t] += count; });
      theta = norm(n_td);
    }
    for_each_share([&](std::size_t w, std::size_t t, double count, double p) {
      step.n_wt[w][t] += count;
      step.log_likelihood += count * std::log(p);
    });
    step.theta.push_back(theta);
  }
  return step;
}

}  // namespace topicsmith::test
