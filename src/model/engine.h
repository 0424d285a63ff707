#pragma once

#include <vector>

#include "topicsmith/model/checkpoints.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/seeds.h"

namespace topicsmith {

struct TrainedLevel {
  Level level;
  std::vector<double> perplexities;  // of the training documents, during each pass
  bool converged = false;
  double unexplained = 0;  // the share of the tokens that had p(w|d) = 0 in the last pass
  std::vector<SeedSupport> seeds;
  int resumed = 0;  // passes that came from a checkpoint
};

struct PassOutcome {
  double perplexity = 0;
  double unexplained = 0;
  double step = 1;  // the share of the counters that the pass replaced
};

/// EM for one level, a pass at a time.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Passes count from 1. `report` takes the share of this one that is done.
  virtual PassOutcome run_pass(int pass, FunctionRef<void(double)> report) = 0;
  virtual Level finish(int last_pass) = 0;
  /// All that one pass leaves to the next.
  virtual void transfer_state(const Transfer& transfer) = 0;
};

struct LevelRun {
  std::string_view stage;
  Checkpoints* checkpoints = nullptr;
  std::size_t level = 0;
};

/// Runs the plan's passes, or else passes until the perplexity settles. `start` gives the engine its first Φ, unless a
/// checkpoint does.
TrainedLevel run_passes(Engine& engine, const LevelPlan& plan, FunctionRef<void()> start, const LevelRun& run,
                        const Context& context);

/// Before the first pass, the topics share the corpus evenly.
void share_mass_evenly(std::span<Topic> topics, const Dictionary& dictionary);

/// A topic dies at this n_t, when no document uses it, since smoothing would fill it with words that mean nothing.
double least_live_mass(std::span<const double> n_t);

/// Their masses, and whether they are dead.
void transfer_topics(const Transfer& transfer, std::span<Topic> topics);

/// Those of the plan that inference must repeat, as they are after this pass.
std::vector<RegularizerSpec> theta_regularizers(const LevelPlan& plan, int pass);

}  // namespace topicsmith
