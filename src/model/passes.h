#pragma once

#include <span>

#include "topicsmith/base/transfer.h"
#include "topicsmith/model/growing_samples.h"
#include "topicsmith/model/recipe.h"

namespace topicsmith {

/// As SamplePlan::of, but only the documents that are neither empty nor copies count towards a sample's size, or
/// towards a large corpus.
SamplePlan plan_samples(const Collection& collection, std::size_t topics, bool goes_on);

/// How many documents each of a level's passes reads, and when they end: after the plan's number of them, or else once
/// the perplexity has settled and any larger samples have been read.
class Passes {
 public:
  Passes(const LevelPlan& plan, const Collection& collection);

  [[nodiscard]] bool are_over() const { return !is_settling() && grown_ == samples_.later.size(); }
  [[nodiscard]] bool converged() const { return converged_; }
  [[nodiscard]] std::size_t next_size() const { return is_settling() ? samples_.first : samples_.later[grown_]; }
  /// The share of all the work that is likely done, with this share of the next pass.
  [[nodiscard]] double progress(double done) const;

  /// After a pass, which replaced that share of the counters.
  void note(std::span<const double> perplexities, double renewed);
  void transfer_state(const Transfer& transfer);

 private:
  [[nodiscard]] bool is_settling() const { return !converged_ && settling_ < most_; }

  SamplePlan samples_;
  bool is_fixed_;
  double tolerance_;
  int least_;
  int most_;
  double expected_;        // passes over the first sample
  int settling_ = 0;       // those so far
  std::size_t grown_ = 0;  // and the later ones
  bool converged_ = false;
};

}  // namespace topicsmith
