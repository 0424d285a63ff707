#pragma once

#include <functional>

#include "topicsmith/curation/draft.h"
#include "topicsmith/lab/scoring_trainer.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/trainer.h"

namespace topicsmith {

/// A score of the caller's own: one value for each topic of the level, and more is better.
using TopicJudge = std::function<std::vector<TopicValue>(const Model&, const Level&)>;

/// What topics are scored by.
struct TopicMeasure {
  std::string measure = "ppmi";  // any that has a value for each topic, of which more is better
  TopicJudge own;                // in its place

  [[nodiscard]] std::string name() const { return own ? "own" : measure; }
};

/// A threshold that is either a score, or a percentile of some scores.
struct Cut {
  double value = 0;
  bool is_percentile = false;  // then 80% is stored as 0.8

  /// "1.2" or "80%". Throws a UsageError about `what`.
  static Cut parse(std::string_view text, std::string_view what);
  [[nodiscard]] double of(const std::vector<double>& scores) const;
};

/// Trains and scores one level of a model, again and again. All that it is given must outlive it.
class LevelTrainer {
 public:
  /// `level` counts from 0. `parents` is the level above, if there is one. `sunk` has the keys of the words
  /// that its subject topics must do without, and `corrected` the documents that a person has assigned.
  LevelTrainer(ScoringTrainer& scoring_trainer, const TrainSettings& settings, std::size_t level, const Level* parents,
               const Context& context, std::vector<std::string> sunk = {}, std::vector<std::size_t> corrected = {})
      : scoring_trainer_(scoring_trainer),
        settings_(settings),
        level_(level),
        parents_(parents),
        context_(context),
        sunk_(std::move(sunk)),
        corrected_(std::move(corrected)) {}

  [[nodiscard]] ScoringTrainer& scoring_trainer() const { return scoring_trainer_; }
  [[nodiscard]] const Dictionary& dictionary() const { return scoring_trainer_.dictionary(); }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const std::vector<std::string>& sunk() const { return sunk_; }
  [[nodiscard]] std::span<const std::size_t> corrected() const { return corrected_; }

  /// Those of a model that the settings would train, which has one level.
  [[nodiscard]] std::vector<Topic> usual_topics() const;
  /// The model's own recipe, going on from these topics. Each `attempt` starts the empty ones in another way.
  [[nodiscard]] LevelPlan plan(std::span<const Draft> topics, std::uint64_t attempt) const;
  /// The same for a base model: these many topics, all from a new start.
  [[nodiscard]] LevelPlan base_plan(std::size_t subjects, std::size_t backgrounds, std::uint64_t attempt) const;
  /// Gives `topics` their new columns and masses.
  TrainedLevel train(const LevelPlan& plan, Drafts& topics, std::string_view stage) const;

  /// Gives each live subject topic its score. One with very few words gets none.
  void score(const Level& level, const TopicMeasure& judged_by, Drafts& topics) const;

 private:
  ScoringTrainer& scoring_trainer_;
  const TrainSettings& settings_;
  std::size_t level_;
  const Level* parents_;
  const Context& context_;
  std::vector<std::string> sunk_;
  std::vector<std::size_t> corrected_;
};

/// The scores that the topics have.
std::vector<double> scores_of(std::span<const Draft> topics);

}  // namespace topicsmith
