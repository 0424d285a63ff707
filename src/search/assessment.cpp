#include "topicsmith/search/assessment.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "topicsmith/base/hash.h"

namespace topicsmith {
namespace {

template <class Item>
void replace_by_key(std::vector<Item>& items, std::vector<Item> later, const auto& key_of) {
  if (later.empty()) return;
  std::map<decltype(key_of(items[0])), std::size_t> places;
  for (const Item& item : items) places.emplace(key_of(item), places.size());
  for (Item& item : later) {
    const std::size_t place = places.emplace(key_of(item), places.size()).first->second;
    items.resize(places.size());
    items[place] = std::move(item);
  }
}

/// By query and document.
auto votes_of(const Assessment& assessment, const std::optional<std::string>& without) {
  std::map<std::pair<std::string, std::string>, std::vector<int>> votes;
  for (const Judgement& vote : assessment.judgements) {
    if (vote.assessor != without) votes[{vote.query, vote.document}].push_back(vote.grade);
  }
  return votes;
}

struct Tally {
  std::map<std::string, std::vector<QueryScores>> by_query;
  std::vector<double> seconds;

  /// Each query's mean.
  [[nodiscard]] std::vector<double> values(double QueryScores::* measure) const {
    std::vector<double> means;
    for (const auto& [query, scores] : by_query) {
      double sum = 0;
      for (const QueryScores& own : scores) sum += own.*measure;
      means.push_back(sum / static_cast<double>(scores.size()));
    }
    return means;
  }

  [[nodiscard]] SourceScores summary(const std::string& name) const {
    SourceScores scores{name, by_query.size(), bootstrap_mean(values(&QueryScores::precision)),
                        bootstrap_mean(values(&QueryScores::recall)), bootstrap_mean(values(&QueryScores::f1))};
    scores.unjudged = mean_of(values(&QueryScores::unjudged));
    if (seconds.empty()) return scores;
    scores.median_seconds = quantile(seconds, 0.5);
    scores.p95_seconds = quantile(seconds, 0.95);
    return scores;
  }
};

/// A query that a method did not answer counts as 0, so all methods have the same queries.
std::vector<SourceScores> score_methods(const Assessment& assessment, std::size_t depth) {
  std::map<std::string, std::map<std::string, const Answer*>> answers;  // by method and query
  for (const Answer& answer : assessment.answers) {
    if (!answer.by_assessor) answers[answer.source][answer.query] = &answer;
  }
  std::vector<std::pair<SourceScores, std::vector<double>>> methods;  // with each query's average precision
  const std::map<std::string, Grades> grades = assessment.grades();
  for (auto& [method, by_query] : answers) {
    Tally tally;
    for (const auto& [query, answer] : by_query) {
      if (answer->seconds) tally.seconds.push_back(*answer->seconds);
    }
    for (const auto& [query, own] : grades) {
      const Answer* answer = by_query[query];
      if (const auto scores = evaluate(answer != nullptr ? answer->documents : std::vector<RankedId>(), own, depth))
        tally.by_query[query] = {*scores};
    }
    auto& [scores, precisions] =
        methods.emplace_back(tally.summary(method), tally.values(&QueryScores::average_precision));
    scores.unanswered = static_cast<std::size_t>(std::ranges::count_if(
        tally.by_query, [&own = by_query](const auto& entry) { return own[entry.first] == nullptr; }));
    scores.ndcg = bootstrap_mean(tally.values(&QueryScores::ndcg));
    scores.map = bootstrap_mean(precisions);
  }
  std::ranges::stable_sort(methods, std::greater(), [](const auto& method) { return method.first.map->mean; });
  std::vector<SourceScores> ranked;
  for (auto [scores, precisions] : methods) {
    std::ranges::transform(methods.front().second, precisions, precisions.begin(), std::minus());
    if (!ranked.empty()) scores.map_behind_best = bootstrap_mean(precisions);
    ranked.push_back(scores);
  }
  return ranked;
}

/// By their own judgements, their precision would be 1.
std::vector<SourceScores> score_assessors(const Assessment& assessment) {
  std::map<std::string, Tally> tallies;
  std::map<std::string, std::map<std::string, Grades>> others_grades;
  Tally together;
  for (const Answer& answer : assessment.answers) {
    if (!answer.by_assessor) continue;
    if (!tallies.contains(answer.source)) others_grades[answer.source] = assessment.grades(answer.source);
    const auto scores = evaluate(answer.documents, others_grades[answer.source][answer.query], answer.documents.size());
    for (Tally* tally : {&tallies[answer.source], &together}) {
      if (scores) tally->by_query[answer.query].push_back(*scores);
      if (answer.seconds) tally->seconds.push_back(*answer.seconds);
    }
  }
  std::vector<SourceScores> assessors;
  for (const auto& [name, tally] : tallies) assessors.push_back(tally.summary(name));
  if (assessors.size() > 1) assessors.push_back(together.summary("all assessors"));
  return assessors;
}

}  // namespace

void Assessment::merge(Assessment later) {
  replace_by_key(queries, std::move(later.queries), [](const AssessedQuery& query) { return query.id; });
  replace_by_key(answers, std::move(later.answers),
                 [](const Answer& answer) { return std::tuple(answer.source, answer.by_assessor, answer.query); });
  replace_by_key(judgements, std::move(later.judgements),
                 [](const Judgement& vote) { return std::tuple(vote.assessor, vote.query, vote.document); });
}

std::map<std::string, Grades> Assessment::grades(const std::optional<std::string>& without) const {
  std::map<std::string, Grades> grades;
  for (const auto& [key, votes] : votes_of(*this, without)) grades[key.first][key.second] = majority_grade(votes);
  return grades;
}

std::vector<std::string> Assessment::pool(const std::string& query, const std::string& assessor,
                                          std::size_t depth) const {
  std::set<std::string> documents;
  for (const Answer& answer : answers) {
    if (answer.query != query || (answer.by_assessor && answer.source == assessor)) continue;
    const std::size_t taken = answer.by_assessor ? answer.documents.size() : std::min(depth, answer.documents.size());
    std::vector<RankedId> ranking = answer.documents;
    sort_ranking(ranking);
    for (const RankedId& hit : std::span(ranking).first(taken)) documents.insert(hit.document);
  }
  for (const Judgement& vote : judgements) {
    if (vote.assessor == assessor && vote.query == query) documents.erase(vote.document);
  }
  std::vector<std::string> shuffled(documents.begin(), documents.end());
  std::ranges::stable_sort(shuffled, {}, [seed = hash_bytes(query + '\n' + assessor)](const std::string& id) {
    return hash_bytes(id, seed);
  });
  return shuffled;
}

AssessmentReport report_on(const Assessment& assessment, std::size_t depth) {
  AssessmentReport report{depth, assessment.judgements.size(), score_methods(assessment, depth),
                          score_assessors(assessment)};
  std::vector<std::vector<int>> votes;
  for (const auto& [key, given] : votes_of(assessment, std::nullopt)) votes.push_back(given);
  if (const Agreement found = agreement(votes); found.documents > 0) report.agreement = found;
  return report;
}

}  // namespace topicsmith
