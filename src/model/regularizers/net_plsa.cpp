#include "topicsmith/model/regularizers/net_plsa.h"

#include <algorithm>
#include <unordered_map>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

struct Vertex {
  double weight = 1;
  std::vector<std::pair<TokenId, double>> neighbours;
};

}  // namespace

PhiTerm NetPlsa::phi_term(const PhiState& state, const Scope& scope, const Context& /*context*/) const {
  require_parameter(!edges.empty(), kName, "needs edges, which are set in a ‹config› file");
  const ModalityId modality = scope.only_modality(kName);
  const auto row_of = [&](const std::string& token) {
    const auto row = scope.facts.dictionary.tokens().find(modality, token);
    if (!row) throw UsageError("NetPlsa names " + quote(token) + ", but its modality has no such token");
    return *row;
  };
  std::unordered_map<TokenId, Vertex> graph;
  for (const auto& [token, weight] : vertex_weights) {
    require_parameter(weight > 0, kName, "needs vertex weights above 0");
    graph[row_of(token)].weight = weight;
  }
  for (const Edge& edge : edges) {
    graph[row_of(edge.from)].neighbours.emplace_back(row_of(edge.to), edge.weight);
    Vertex& target = graph[row_of(edge.to)];
    if (mirrored) target.neighbours.emplace_back(row_of(edge.from), edge.weight);
  }
  return [phi = state.phi, topics = scope.topics, graph = std::move(graph)](const TokenRow& row,
                                                                            std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    const auto vertex = graph.find(row.token);
    if (vertex == graph.end()) return;
    for (const auto& [v, weight] : vertex->second.neighbours) {
      const double v_weight = graph.at(v).weight;
      for (std::size_t t = 0; t < r_wt.size(); ++t) {
        const double own = row.phi[t] / vertex->second.weight;
        r_wt[t] += static_cast<float>(topics[t].mass * topics[t].mass * weight * own * (phi[v][t] / v_weight - own));
      }
    }
  };
}

}  // namespace topicsmith
