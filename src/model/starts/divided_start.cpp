#include "topicsmith/model/starts/divided_start.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/family.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {
namespace {

/// Broad subject topics × the documents that they lead in, with θ_td.
SparseMatrix leading_topics(const SparseMatrix& theta, std::size_t subjects) {
  constexpr float kLeastShare = 0.4F;  // of the largest
  SparseMatrix leading;
  for (std::size_t d = 0; d < theta.rows(); ++d) {
    Range cells = theta.cells(d);
    while (cells.size() > 0 && theta.columns[cells.end - 1] >= subjects) --cells.end;
    float largest = 0;
    for (std::size_t k = cells.begin; k < cells.end; ++k) largest = std::max(largest, theta.values[k]);
    for (std::size_t k = cells.begin; k < cells.end; ++k) {
      if (theta.values[k] >= kLeastShare * largest) leading.add(theta.columns[k], theta.values[k]);
    }
    leading.end_row();
  }
  return transposed(leading, subjects);
}

/// n_dw p(t|d,w) = ratio_dw φ_wt θ_td, for each document that the topic leads in.
SparseMatrix texts_of(std::size_t topic, const SparseMatrix& leading, const SparseMatrix& counts,
                      std::span<const float> ratios, const Phi& phi) {
  constexpr float kLeastPart = 0.05F;
  SparseMatrix texts;
  for (std::size_t i = leading.offsets[topic]; i < leading.offsets[topic + 1]; ++i) {
    const Range cells = counts.cells(leading.columns[i]);
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      const float part = ratios[cell] * phi.at(counts.columns[cell], topic) * leading.values[i];
      if (part > kLeastPart * counts.values[cell]) texts.add(counts.columns[cell], part);
    }
    texts.end_row();
  }
  return texts;
}

struct DividedFamily {
  std::vector<std::size_t> groups;  // by text
  std::vector<Family::Join> joins;
};

/// Makes the cheapest joins until `topics` groups are left, and gives each text's, numbered through all the families.
std::vector<std::size_t> join_groups(std::vector<DividedFamily> families, std::size_t topics) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> order;  // loss, family, join
  std::size_t groups = 0;
  for (std::size_t f = 0; f < families.size(); ++f) {
    for (std::size_t i = 0; i < families[f].joins.size(); ++i) order.emplace_back(families[f].joins[i].loss, f, i);
    if (!families[f].groups.empty()) groups += families[f].joins.size() + 1;
  }
  std::ranges::sort(order);
  for (const auto& [loss, f, i] : std::span(order).first(groups - std::min(groups, topics)))
    std::ranges::replace(families[f].groups, families[f].joins[i].from, families[f].joins[i].into);

  std::vector<std::size_t> all;
  std::size_t numbered = 0;
  for (const DividedFamily& family : families) {
    std::vector<std::size_t> numbers(family.joins.size() + 1);  // from 1
    for (const std::size_t group : family.groups) {
      if (numbers[group] == 0) numbers[group] = ++numbered;
      all.push_back(numbers[group] - 1);
    }
  }
  return all;
}

}  // namespace

GroupedTexts divided_start(const Block& documents, const Level& broader, const ThetaRules& rules, std::size_t topics,
                           std::uint64_t seed, const Context& context) {
  constexpr double kSurplus = 2.5;
  constexpr std::size_t kMostGroups = 256;  // of one family, whose work grows as the square of them
  const SparseMixtures mixtures = fit_sparse_theta(documents, broader.phi, rules, context);
  const SparseMatrix leading = leading_topics(mixtures.theta, subject_count(broader.topics));

  std::vector<SparseMatrix> texts(leading.rows());
  std::vector<DividedFamily> families(leading.rows());
  parallel_for(context, {0, leading.rows()}, 1, [&](Range piece) {
    const std::size_t t = piece.begin;
    const std::size_t size = leading.cells(t).size();
    if (size == 0) return;
    texts[t] = texts_of(t, leading, documents.counts.tokens, mixtures.ratios, broader.phi);
    const double due = std::max(1.0, ratio(topics * size, leading.values.size()));
    Family family(texts[t], std::min({size, kMostGroups, static_cast<std::size_t>(std::ceil(kSurplus * due))}), due,
                  seed + t);
    families[t] = {family.groups(), family.join_all()};
  });

  std::vector<std::size_t> groups = join_groups(std::move(families), topics);
  SparseMatrix all = stack_rows(texts);
  fill_empty_clusters(groups, topics, all, seed);
  return {{0, without_transactions(std::move(all))}, hard_memberships(groups, topics)};
}

}  // namespace topicsmith
