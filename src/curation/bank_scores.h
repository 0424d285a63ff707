#pragma once

#include "topicsmith/model/model.h"

namespace topicsmith {

/// Means over the thresholds h = 0.10, 0.15, …, 0.80, weighted by 1/h².
struct BankScores {
  double precision = 0;  // bank topics found, over the model's topics
  double recall = 0;     // and over the bank's
  double coherence = 0;  // the share of the model's topics that are in the bank
};

/// From ρ, as the model's topics × the bank's. Only the pairs of the best one-to-one matching count for coherence.
BankScores score_at_bank(MatrixView<const double> distances);

struct BankMatch {
  std::string topic;  // of the bank
  std::string name;
  std::string nearest;  // of the model
  std::string nearest_name;
  double distance = 1;
};

struct BankComparison : BankScores {
  std::vector<BankMatch> matches;
};

/// Scores one of a model's levels against a bank that is held as a model of one level.
BankComparison compare_with_bank(const Model& model, const Level& level, const Model& bank);

}  // namespace topicsmith
