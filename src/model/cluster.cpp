#include "topicsmith/model/cluster.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/thetaless.h"

namespace topicsmith {
namespace {

/// All the numbers of the counters, without the rows' padding.
void for_each_piece(Counters& counters, FunctionRef<void(std::span<double>)> visit) {
  for (std::size_t w = 0; w < counters.n_wt.rows(); ++w) visit(counters.n_wt[w]);
  visit(counters.impossible);
  for (double* total : {&counters.log_likelihood, &counters.explained, &counters.unexplained}) visit({total, 1});
}

std::size_t flat_size(const Counters& counters) { return counters.n_wt.rows() * (counters.n_wt.columns() + 1) + 3; }

}  // namespace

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
  const auto count = [&](const Level& level, bool thetaless, Counters& counters) {
    std::vector<double> sum(flat_size(counters));
    cluster.count(level, thetaless, sum);
    const double* next = sum.data();
    for_each_piece(counters, [&](std::span<double> piece) {
      std::copy_n(std::exchange(next, next + piece.size()), piece.size(), piece.begin());
    });
  };
  return {.size = size, .read = read, .count = count};
}

std::vector<double> count_for_cluster(const Block& block, const Model& blank, const Level& level, bool thetaless,
                                      const Context& context) {
  Counters counters(level.phi.rows, level.phi.columns);
  (thetaless ? thetaless_e_step : e_step)(block, level.phi.dense(), inference_rules(blank, level), counters, context);
  std::vector<double> values;
  values.reserve(flat_size(counters));
  for_each_piece(counters, [&](std::span<double> piece) { values.insert(values.end(), piece.begin(), piece.end()); });
  return values;
}

}  // namespace topicsmith
