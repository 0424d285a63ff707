#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "topicsmith/base/statistics.h"
#include "topicsmith/search/evaluation.h"

namespace topicsmith {

struct AssessedQuery {
  std::string id;
  std::string text;
  std::uint32_t title_bytes = 0;
  bool is_prose = true;
  std::vector<std::tuple<std::string, std::string, float>> tokens;  // modality, text and weight
};

/// What a method returned for a query, or what an assessor found for it on their own.
struct Answer {
  std::string source;
  bool by_assessor = false;
  std::string query;
  std::vector<RankedId> documents;
  std::optional<double> seconds;
};

struct Judgement {
  std::string assessor;
  std::string query;
  std::string document;
  int grade = 0;
};

/// The records of the two-task protocol (Ianina and Vorontsov): assessors search on their own, and then judge a pool of
/// everyone's results.
struct Assessment {
  std::vector<AssessedQuery> queries;
  std::vector<Answer> answers;
  std::vector<Judgement> judgements;

  /// Each of the later records replaces an earlier one on the same thing.
  void merge(Assessment later);
  /// By query, from the majority of the assessors, less one.
  [[nodiscard]] std::map<std::string, Grades> grades(const std::optional<std::string>& without = {}) const;
  /// A query's documents that an assessor has still to judge, in an order that tells nothing of their origin: every
  /// method's first `depth`, and what the other assessors found.
  [[nodiscard]] std::vector<std::string> pool(const std::string& query, const std::string& assessor,
                                              std::size_t depth) const;
};

/// Means over the queries that have a relevant document.
struct SourceScores {
  std::string name;
  std::size_t queries = 0;
  Estimate precision;
  Estimate recall;
  Estimate f1;
  std::optional<Estimate> ndcg;  // assessors do not rank
  std::optional<Estimate> map;
  std::optional<Estimate> map_behind_best;  // paired by query
  double unjudged = 0;
  std::size_t unanswered = 0;  // of the queries
  std::optional<double> median_seconds;
  std::optional<double> p95_seconds;
};

struct AssessmentReport {
  std::size_t depth = 0;
  std::size_t judgements = 0;
  std::vector<SourceScores> methods;    // the best MAP first
  std::vector<SourceScores> assessors;  // each against the others' judgements; then all together
  std::optional<Agreement> agreement;
};

AssessmentReport report_on(const Assessment& assessment, std::size_t depth);

}  // namespace topicsmith
