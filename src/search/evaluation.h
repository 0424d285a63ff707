#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace topicsmith {

/// One query's judgements, by document. A grade of 1 or more is relevant, and an unjudged document is not.
using Grades = std::map<std::string, int>;

struct RankedId {
  std::string document;
  double score = 0;
};

struct QueryScores {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  double ndcg = 0;  // the gain is the grade
  double average_precision = 0;
  double unjudged = 0;  // a share of those that precision counts
};

/// As trec_eval: by falling score, and then by falling id.
void sort_ranking(std::vector<RankedId>& ranking);

/// In that order. All but the average precision look at the first `depth`.
/// Nothing if no document is relevant.
std::optional<QueryScores> evaluate(std::vector<RankedId> ranking, const Grades& grades, std::size_t depth);

/// Relevant if more than half say so, and then with the lower median of their grades.
int majority_grade(std::vector<int> votes);

struct Agreement {
  std::size_t documents = 0;    // that two or more assessors judged
  double observed = 0;          // the share of pairs of votes that agree on relevance
  std::optional<double> alpha;  // Krippendorff's; undefined if all votes are alike
};

/// From each document's votes.
Agreement agreement(std::span<const std::vector<int>> votes);

}  // namespace topicsmith
