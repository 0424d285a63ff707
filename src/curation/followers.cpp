#include "topicsmith/curation/followers.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace topicsmith {
namespace {

constexpr double kVotes = 240;
constexpr double kGoOn = 0.85;  // the chance that a walk takes another step
constexpr int kWalkSteps = 8;

/// The documents of one topic, and their votes.
class Ballot {
 public:
  Ballot(const SparseMatrix& graph, MatrixView<const float> weights, std::span<const std::size_t> documents)
      : weights_(weights), documents_(documents) {
    for (const std::size_t d : documents) {
      for (std::size_t cell = graph.offsets[d]; cell < graph.offsets[d + 1]; ++cell) {
        if (std::ranges::binary_search(documents, graph.columns[cell]))
          links_.add(static_cast<std::uint32_t>(place_of(graph.columns[cell])), graph.values[cell]);
      }
      links_.end_row();
    }
  }

  void add_followers(std::size_t own, std::span<const Placement> corrected, std::vector<Placement>& followers) const {
    std::map<std::size_t, std::vector<std::size_t>> voters;  // by the topic that they vote for
    std::vector<bool> is_free(documents_.size(), true);
    for (const auto [document, topic] : corrected) {
      voters[topic].push_back(document);
      is_free[place_of(document)] = false;
    }
    const std::vector<double> staying = votes(own, voters[own], 1);
    const std::size_t mistakes = corrected.size() - voters[own].size();
    voters.erase(own);

    std::vector<std::pair<double, std::size_t>> best(documents_.size());  // votes, and their topic
    for (const auto& [topic, its] : voters) {
      const std::vector<double> given = votes(topic, its, ratio(its.size(), mistakes));
      for (std::size_t i = 0; i < best.size(); ++i) {
        if (is_free[i] && given[i] > best[i].first) best[i] = {given[i], topic};
      }
    }
    double total = 0;
    for (const auto& [given, topic] : best) total += given;
    const double mean = ratio(total, std::ranges::count(is_free, true));
    const double cut = std::min(1.0, ratio(ratio(2 * mistakes, 2 * mistakes + 1), mean));
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (cut * (best[i].first - staying[i]) > 1) followers.push_back({documents_[i], best[i].second});
    }
  }

 private:
  [[nodiscard]] std::size_t place_of(std::size_t document) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(documents_, document) - documents_.begin());
  }

  [[nodiscard]] std::vector<double> votes(std::size_t topic, std::span<const std::size_t> voters, double part) const {
    const auto leaning = [&](std::size_t document) { return std::sqrt(weights_[document][topic] + 0.01); };
    std::vector<double> start(documents_.size());
    for (const std::size_t voter : voters) start[place_of(voter)] = kVotes * part / leaning(voter);
    std::vector<double> reached = start;
    std::vector<double> next(start.size());
    for (int step = 0; step < kWalkSteps; ++step) {
      for (std::size_t i = 0; i < next.size(); ++i) {
        next[i] = (1 - kGoOn) * start[i];
        for (std::size_t cell = links_.offsets[i]; cell < links_.offsets[i + 1]; ++cell)
          next[i] += kGoOn * links_.values[cell] * reached[links_.columns[cell]];
      }
      reached.swap(next);
    }
    for (std::size_t i = 0; i < reached.size(); ++i) reached[i] *= leaning(documents_[i]);
    return reached;
  }

  MatrixView<const float> weights_;
  std::span<const std::size_t> documents_;  // ascending
  SparseMatrix links_;                      // between them, by their places
};

}  // namespace

std::vector<Placement> find_followers(const SparseMatrix& graph, MatrixView<const float> weights,
                                      std::span<const std::size_t> present, std::span<const Placement> corrected,
                                      const Context& context) {
  std::vector<std::vector<std::size_t>> documents(weights.columns);
  for (std::size_t d = 0; d < weights.rows; ++d) documents[present[d]].push_back(d);
  std::map<std::size_t, std::vector<Placement>> by_present_topic;
  for (const Placement& one : corrected) by_present_topic[present[one.document]].push_back(one);
  std::vector<Placement> followers;
  for (const auto& [topic, own] : by_present_topic) {
    context.check();
    Ballot(graph, weights, documents[topic]).add_followers(topic, own, followers);
  }
  std::ranges::sort(followers, {}, &Placement::document);
  return followers;
}

}  // namespace topicsmith
