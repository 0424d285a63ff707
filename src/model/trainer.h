#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "topicsmith/model/engine.h"

namespace topicsmith {

/// Trains any number of models on one collection, which share what their starts have in common.
/// The collection and the context must outlive it.
class Trainer {
 public:
  /// `analyzer` reads the seed words. Co-occurrences that have no rows are counted here, if a regulariser needs them.
  Trainer(const Collection& collection, AnalyzerSettings analyzer, SparseMatrix cooccurrences, const Context& context)
      : collection_(collection),
        analyzer_(std::move(analyzer)),
        cooccurrences_(std::move(cooccurrences)),
        context_(context) {}

  /// Trains every level, from the top, and names the topics. The first levels go on from the Φ of `earlier`, if it has
  /// any. Starts are shared while the finest level does not grow, so train the largest model first.
  std::vector<TrainedLevel> train(const TrainSettings& settings, std::span<const Level> earlier = {},
                                  Checkpoints* checkpoints = nullptr);

  /// One level by a plan of the caller's own, with its progress under `stage`. Its topics are not named.
  TrainedLevel train_level(const LevelPlan& plan, const Level* parents, std::string_view stage, const Context& context);

  /// Gives topics to settings that have none, and returns a note on why. Without it, `train` goes by the size alone.
  std::vector<std::string> fill_in_topics(TrainSettings& settings);

  /// The one that models of up to so many topics will share. It lasts until a larger one is trained.
  const SpectralStart& spectral_start(std::size_t max_topics, std::uint64_t seed) {
    return starter_for(max_topics, seed).spectral();
  }

 private:
  Starter& starter_for(std::size_t max_topics, std::uint64_t seed);
  /// Makes ready the starts and co-occurrences that the plans need.
  TrainingFacts prepare(std::span<const LevelPlan> plans);

  const Collection& collection_;
  AnalyzerSettings analyzer_;
  SparseMatrix cooccurrences_;
  const Context& context_;
  std::optional<Starter> starter_;
};

}  // namespace topicsmith
