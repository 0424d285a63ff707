#include "topicsmith/model/cluster.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "topicsmith/model/rows/sparse_rows.h"
#include "topicsmith/model/thetaless.h"

namespace topicsmith {
namespace {

using PieceVisitor = FunctionRef<void(std::span<double>)>;

void for_each_piece(Likelihood& likelihood, PieceVisitor visit) {
  visit(likelihood.impossible);
  for (double* total : {&likelihood.log_likelihood, &likelihood.explained, &likelihood.unexplained}) visit({total, 1});
}

/// Without the rows' padding.
void for_each_piece(Counters& counters, PieceVisitor visit) {
  for (std::size_t w = 0; w < counters.n_wt.rows(); ++w) visit(counters.n_wt[w]);
  for_each_piece(static_cast<Likelihood&>(counters), visit);
}

[[noreturn]] void refuse_counts() { throw Error("the workers' counters are of another model"); }

std::size_t flat_size(auto& numbers) {
  std::size_t size = 0;
  for_each_piece(numbers, [&](std::span<double> piece) { size += piece.size(); });
  return size;
}

std::vector<double> flattened(auto& numbers) {
  std::vector<double> values;
  values.reserve(flat_size(numbers));
  for_each_piece(numbers, [&](std::span<double> piece) { values.insert(values.end(), piece.begin(), piece.end()); });
  return values;
}

void unflatten(std::span<const double> values, auto& numbers) {
  if (values.size() != flat_size(numbers)) refuse_counts();
  for_each_piece(numbers, [&](std::span<double> piece) {
    std::ranges::copy(std::exchange(values, values.subspan(piece.size())).first(piece.size()), piece.begin());
  });
}

/// All the values are above 0.
SparseMatrix sum_of_rows(const SparseMatrix& first, const SparseMatrix& second) {
  SparseMatrix sum;
  sum.columns.reserve(first.columns.size() + second.columns.size());
  sum.values.reserve(sum.columns.capacity());
  std::vector<float> by_topic(std::size_t{std::numeric_limits<std::uint16_t>::max()} + 1);
  for (std::size_t w = 0; w < first.rows(); ++w) {
    const Range own = first.cells(w);
    const Range other = second.cells(w);
    for (std::size_t i = other.begin; i < other.end; ++i) by_topic[second.columns[i]] = second.values[i];
    for (std::size_t i = own.begin; i < own.end; ++i)
      sum.add(first.columns[i], first.values[i] + std::exchange(by_topic[first.columns[i]], 0.0F));
    for (std::size_t i = other.begin; i < other.end; ++i) {
      if (std::exchange(by_topic[second.columns[i]], 0.0F) > 0) sum.add(second.columns[i], second.values[i]);
    }
    sum.end_row();
  }
  return sum;
}

ClusterCounts count_in_full(const Collection& documents, const ClusterStep& step, const ThetaRules& rules,
                            const Context& context) {
  const SharedMatrix phi = step.level.phi.dense();
  Counters counters(phi.rows, phi.columns);
  documents.for_each_block(context, [&](const Block& block) {
    (step.thetaless ? thetaless_e_step : e_step)(block, phi, rules, counters, context);
  });
  return {flattened(counters)};
}

ClusterCounts count_sparsely(const Collection& documents, std::size_t all_documents, const ClusterStep& step,
                             const ThetaRules& rules, const Context& context) {
  const Dictionary& dictionary = documents.dictionary();
  const auto negligible_of = [&](std::size_t size) {
    return negligible_in(ratio(size, all_documents), step.negligible);
  };
  Likelihood likelihood(dictionary.size());
  SparseCounters counters(dictionary, step.level.topics.size());
  documents.for_each_block(context, [&](const Block& block) {
    sparse_e_step(block, step.level.phi, rules, negligible_of(block.size()), likelihood, counters, context);
  });
  const Matrix<float> negligible = negligible_of(documents.size());
  ClusterCounts counts{flattened(likelihood)};
  for (std::size_t w = 0; w < dictionary.size(); ++w) {
    const std::span<const float> least = negligible[dictionary.modality_of(w)];
    counters.for_each(w, [&](std::uint32_t t, float count) {
      if (count > least[t]) counts.n_wt.add(t, count);
    });
    counts.n_wt.end_row();
  }
  return counts;
}

}  // namespace

void ClusterCounts::add(const ClusterCounts& other) {
  if (values.size() != other.values.size() || n_wt.rows() != other.n_wt.rows()) refuse_counts();
  std::ranges::transform(values, other.values, values.begin(), std::plus());
  n_wt = sum_of_rows(n_wt, other.n_wt);
}

void ClusterCounts::write_to(Likelihood& likelihood) const { unflatten(values, likelihood); }

void ClusterCounts::write_to(Counters& counters) const { unflatten(values, counters); }

void check_for_cluster(const TrainSettings& settings) {
  settings.validate();
  if (settings.online) throw UsageError("a cluster trains offline, since each update of Φ must reach every worker");
  for (const RegularizerSpec& spec : settings.regularizers) {
    const auto* theta = std::get_if<SmoothTheta>(&spec.kind);
    require_parameter(theta == nullptr || theta->documents.empty(), spec.name(), "cannot list documents on a cluster");
  }
}

LooseDocuments documents_on(const Cluster& cluster, std::size_t size) {
  const auto read = [&](std::span<const std::size_t> documents) {
    return without_transactions(cluster.read(documents));
  };
  return {.size = size, .read = read, .count = cluster.count};
}

ClusterCounts count_for_cluster(const Collection& documents, const Model& blank, const ClusterStep& step,
                                const Context& context) {
  ThetaRules rules = inference_rules(blank, step.level);
  rules.tolerance = step.tolerance;
  return step.level.phi.is_sparse() ? count_sparsely(documents, blank.documents, step, rules, context)
                                    : count_in_full(documents, step, rules, context);
}

}  // namespace topicsmith
