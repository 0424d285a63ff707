#pragma once

#include <memory>

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/curation/repulsion.h"

namespace topicsmith {

class Regrouper;

struct ItarSettings {
  int rounds = 1;
  std::size_t added = 0;  // topics
  ItarKind kind = ItarKind::kItar2;
  double strength = 1;  // a multiple of the kind's usual repulsion
  std::optional<double>
      restart;                // the share of the unmarked topics that start anew, with the bad; otherwise some are cut
  bool random_start = false;  // otherwise from documents that the other topics miss
  TopicMeasure judged_by;
  std::optional<Thresholds> thresholds;  // with them, scores mark what no person has
  bool guarded = true;                   // and a round counts only if it raises the model's NPMI and TopLen
  std::uint64_t rounds_before = 0;
  std::size_t known_documents = 0;  // see Inheritance
};

struct Round {
  std::size_t good = 0;
  std::size_t bad = 0;
  std::optional<double> score;  // the mean
  double perplexity = 0;
  std::optional<std::string> refused;  // the measure that it did not raise
};

struct ItarResult {
  Drafts topics;                        // the ids of those that were trained mean nothing, unless pinned
  std::optional<TrainedLevel> trained;  // nothing if no round counted
  Drafts rejected;                      // that the scores marked bad on the way
  std::vector<Round> rounds;
};

/// ITAR (Gorbulev, Alekseev and Vorontsov, 2024). Each round freezes the good topics and trains the others, pushed away
/// from the good ones, the bad ones and those of `known_bad`. `level` is what `topics` make now.
/// A round maximises  L(Φ, Θ) + R_model − τ Σ_t Σ_s c_ts²  over the free topics t, with c_ts = Σ_w φ_wt φ̃_ws their
/// overlap with a stored topic s; see Repulsion for the scaling. EM alone would return to the same local optimum, so
/// the free topics are regrouped first, or else some start anew. `regrouper` is made if it is needed and empty.
ItarResult run_itar(const LevelTrainer& level_trainer, const Level& level, Drafts topics, const Drafts& known_bad,
                    const ItarSettings& settings, std::unique_ptr<Regrouper>& regrouper);

/// The scores of the topics of some base models, which are of the level's size.
std::vector<double> pool_scores(const LevelTrainer& level_trainer, const Level& level, const TopicMeasure& judged_by);

}  // namespace topicsmith
