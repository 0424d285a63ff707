#include "topicsmith/model/engine.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace topicsmith {
namespace {

constexpr double kTolerance = 1e-3;  // training stops when a pass changes the perplexity by a smaller share
constexpr int kMaxPasses = 200;

/// A random start lingers on a plateau, and a schedule must run its course.
int least_passes(const LevelPlan& plan) {
  int least = plan.start == StartKind::kRandom && !plan.online ? 15 : 3;
  for (const RegularizerSpec& spec : plan.regularizers) least = std::max(least, spec.settled() + 2);
  return least;
}

}  // namespace

TrainedLevel run_passes(Engine& engine, const LevelPlan& plan, FunctionRef<void()> start, const LevelRun& run,
                        const Context& context) {
  TrainedLevel trained;
  const auto state = [&](const Transfer& transfer) {
    transfer(trained.perplexities);
    transfer(trained.converged);
    transfer(trained.unexplained);
    engine.transfer_state(transfer);
  };
  if (run.checkpoints == nullptr || !run.checkpoints->restore(run.level, state, context)) start();
  int pass = trained.resumed = static_cast<int>(trained.perplexities.size());

  const int least = least_passes(plan);
  const int most = plan.passes.value_or(least + kMaxPasses);
  double expected = plan.passes.value_or(std::max({least, 25, pass + 1}));
  while (pass < most && !trained.converged) {
    const PassOutcome outcome =
        engine.run_pass(pass + 1, [&](double done) { context.report(run.stage, (pass + done) / expected); });
    ++pass;
    const double before = trained.perplexities.empty() ? 0 : trained.perplexities.back();
    trained.perplexities.push_back(outcome.perplexity);
    trained.unexplained = outcome.unexplained;
    if (!plan.passes && pass >= least) {
      const double change = std::abs(before / outcome.perplexity - 1) / outcome.step;
      trained.converged = change < kTolerance;
      // The change falls about as the square of the pass's number.
      expected = std::clamp<double>(pass * std::sqrt(change / kTolerance), pass + 1, most + 1);
    }
    if (run.checkpoints != nullptr)
      run.checkpoints->offer(run.level, pass == most || trained.converged, state, context);
  }
  trained.level = engine.finish(std::max(pass, 1));
  return trained;
}

void share_mass_evenly(std::span<Topic> topics, const Dictionary& dictionary) {
  for (Topic& topic : topics) topic.mass = ratio(dictionary.total_mass(), topics.size());
}

double least_live_mass(std::span<const double> n_t) { return 1e-9 * std::accumulate(n_t.begin(), n_t.end(), 0.0); }

void transfer_topics(const Transfer& transfer, std::span<Topic> topics) {
  for (Topic& topic : topics) {
    transfer(topic.mass);
    transfer(topic.dead);
  }
}

std::vector<RegularizerSpec> theta_regularizers(const LevelPlan& plan, int pass) {
  std::vector<RegularizerSpec> specs;
  for (const RegularizerSpec& spec : std::span(plan.regularizers).subspan(plan.training_regularizers)) {
    if (spec.acts_on_theta()) static_cast<Schedule&>(specs.emplace_back(spec)) = {.factors = {spec.factor(pass)}};
  }
  return specs;
}

}  // namespace topicsmith
