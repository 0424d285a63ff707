#include "topicsmith/search/evaluation.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "topicsmith/base/context.h"

namespace topicsmith {

void sort_ranking(std::vector<RankedId>& ranking) {
  // trec_eval holds scores as floats, which decides the ties.
  std::ranges::sort(ranking, std::greater(), [](const RankedId& hit) {
    return std::tuple<float, const std::string&>(static_cast<float>(hit.score), hit.document);
  });
}

std::optional<QueryScores> evaluate(std::vector<RankedId> ranking, const Grades& grades, std::size_t depth) {
  std::vector<int> ideal;
  for (const auto& [document, grade] : grades) {
    if (grade > 0) ideal.push_back(grade);
  }
  if (ideal.empty()) return std::nullopt;
  std::ranges::sort(ideal, std::greater());
  sort_ranking(ranking);
  const auto discounted = [](int grade, std::size_t rank) { return grade / std::log2(static_cast<double>(rank + 2)); };
  double best_gain = 0;
  for (std::size_t rank = 0; rank < std::min(depth, ideal.size()); ++rank) best_gain += discounted(ideal[rank], rank);

  QueryScores scores;
  double found = 0;
  for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
    const auto judged = grades.find(ranking[rank].document);
    if (judged == grades.end() && rank < depth) scores.unjudged += ratio(1, depth);
    if (judged == grades.end() || judged->second <= 0) continue;
    scores.average_precision += ratio(++found, (rank + 1) * ideal.size());
    if (rank >= depth) continue;
    scores.precision = ratio(found, depth);
    scores.recall = ratio(found, ideal.size());
    scores.ndcg += ratio(discounted(judged->second, rank), best_gain);
  }
  scores.f1 = ratio(2 * scores.precision * scores.recall, scores.precision + scores.recall);
  return scores;
}

int majority_grade(std::vector<int> votes) {
  const std::size_t all = votes.size();
  std::erase_if(votes, [](int grade) { return grade <= 0; });
  std::ranges::sort(votes);
  return 2 * votes.size() > all ? votes[(votes.size() - 1) / 2] : 0;
}

Agreement agreement(std::span<const std::vector<int>> votes) {
  Agreement result;
  double all = 0;
  double relevant = 0;
  double disagreeing = 0;  // each vote's share of the others on its document that differ, summed
  for (const std::vector<int>& given : votes) {
    if (given.size() < 2) continue;
    const auto count = static_cast<double>(given.size());
    const auto yes = static_cast<double>(std::ranges::count_if(given, [](int grade) { return grade > 0; }));
    ++result.documents;
    all += count;
    relevant += yes;
    disagreeing += 2 * yes * (count - yes) / (count - 1);
  }
  result.observed = ratio(all - disagreeing, all);
  const double by_chance = ratio(2 * relevant * (all - relevant), all - 1);
  if (by_chance > 0) result.alpha = 1 - disagreeing / by_chance;
  return result;
}

}  // namespace topicsmith
