#include "topicsmith/lab/experiment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/lab/expression.h"
#include "topicsmith/lab/selection.h"
#include "topicsmith/measures/catalogue.h"

namespace topicsmith {
namespace {

/// A trial, with what its children inherit.
struct Candidate {
  std::optional<std::int64_t> id;
  std::size_t row = 0;                           // among the trials
  TrainSettings settings;                        // with the recipe's own regularisers only
  std::map<std::string, RegularizerSpec> tuned;  // by knob
  std::map<std::string, double> parameters;

  [[nodiscard]] TrainSettings full_settings(std::optional<int> passes) const {
    TrainSettings full = settings;
    full.passes = passes;
    for (const auto& [name, spec] : tuned) {
      if (spec.tau != 0) full.regularizers.push_back(spec);
    }
    return full;
  }

  /// For one pass of several that are trained one at a time.
  [[nodiscard]] TrainSettings settings_at(int pass) const {
    TrainSettings one = full_settings(1);
    for (Schedule& schedule : one.regularizers) {
      if (schedule.settled() > 1 || schedule.from > 1) schedule = {.factors = {schedule.factor(pass)}};
    }
    return one;
  }

  /// Returns whether training can still go on from the parent's Φ.
  bool turn(const Knob& knob, double value) {
    parameters[knob.name] = value;
    if (knob.regularizer) {
      (tuned[knob.name] = *knob.regularizer).tau *= value;
      return true;
    }
    const auto count = static_cast<int>(value);
    if (knob.setting == "level") settings.topics.push_back(count);
    if (knob.setting == "topics") settings.topics.back() = count;
    if (knob.setting == "seed") settings.seed = static_cast<std::uint64_t>(count);
    if (knob.setting == "background") settings.background = count;
    if (knob.setting == "doc_passes") settings.doc_passes = count;
    if (knob.setting.starts_with("modality:"))
      settings.modalities = merge_choices(settings.modalities, {{knob.setting.substr(9), Amount{value}}});
    return knob.setting == "level" || knob.setting == "doc_passes";
  }
};

using Point = std::vector<double>;

class StageRun {
 public:
  StageRun(const Stage& stage, TrialRunner& runner, const Context& context, std::vector<Trial>& trials)
      : stage_(stage),
        selection_(stage.select),
        runner_(runner),
        context_(context),
        trials_(trials),
        first_trial_(trials.size()) {}

  void branch(const Candidate& parent) {
    const std::vector<Knob>& knobs = stage_.knobs;
    if (stage_.strategy == Strategy::kPerplexity) {
      follow_perplexity(parent);
    } else if (stage_.strategy == Strategy::kGreedy) {
      descend_greedily(parent);
    } else {
      const bool paired = stage_.strategy == Strategy::kPair;
      std::size_t points = 1;
      for (const Knob& knob : knobs) points = (paired ? 1 : points) * knob.values.size();
      for (std::size_t number = 0; number < points; ++number) {
        Point point(knobs.size());
        for (std::size_t k = knobs.size(), rest = number; k-- > 0; rest /= paired ? 1 : knobs[k].values.size()) {
          point[k] = knobs[k].values[rest % knobs[k].values.size()];
        }
        attempt(parent, point);
      }
    }
  }

  std::vector<Candidate> survivors() {
    if (tried_.empty())
      throw UsageError(fmt::format("stage {}: {}", quote(stage_.name), *trials_[first_trial_].failure));
    // A greedy search comes back to points that it has tried.
    std::set<std::pair<std::int64_t, std::map<std::string, double>>> seen;
    std::erase_if(tried_, [&](const Candidate& one) { return !seen.emplace(*one.id, one.parameters).second; });
    std::vector<Candidate> chosen;
    for (const std::size_t i : choose(0)) {
      trials_[tried_[i].row].selected = true;
      chosen.push_back(tried_[i]);
    }
    if (!chosen.empty()) return chosen;
    throw Error(fmt::format("stage {}: no trial meets {}. Its trials are kept, so a looser query costs no training",
                            quote(stage_.name), quote(stage_.select)));
  }

 private:
  /// Among those tried from the `first` on.
  std::vector<std::size_t> choose(std::size_t first) {
    return selection_.choose(tried_.size() - first, [&](std::size_t i, std::string_view name) -> std::optional<double> {
      const Candidate& candidate = tried_[first + i];
      if (!name.starts_with("model.")) return trials_[candidate.row].scores.at(std::string(name));
      const auto found = candidate.parameters.find(std::string(name.substr(6)));
      return found == candidate.parameters.end() ? std::nullopt : std::optional(found->second);
    });
  }

  /// Returns its perplexity, or nothing if it failed.
  std::optional<double> attempt(const Candidate& parent, const Point& point) {
    context_.report(fmt::format("{}, trial {}", stage_.name, trials_.size() - first_trial_ + 1), std::nullopt);
    Candidate child = parent;
    child.row = trials_.size();
    Trial& trial = trials_.emplace_back(Trial{.parent = parent.id, .stage = stage_.name});
    for (std::size_t k = 0; k < point.size(); ++k) {
      trial.values[stage_.knobs[k].name] = point[k];
      if (!child.turn(stage_.knobs[k], point[k])) child.id.reset();
    }
    child.parameters["topics"] = child.settings.topics.back();
    child.parameters["seed"] = static_cast<double>(child.settings.seed);
    try {
      const bool is_scheduled =
          std::ranges::any_of(stage_.knobs, [](const Knob& knob) { return !knob.schedule.empty(); });
      trial.id = is_scheduled ? follow_schedules(child, point)
                              : runner_.train(child.full_settings(stage_.passes), child.id, true);
    } catch (const UsageError& error) {
      trial.failure = error.what();
      return std::nullopt;
    }
    child.id = trial.id;
    for (const std::string& name : selection_.names()) {
      if (!name.starts_with("model.")) trial.scores[name] = runner_.score(trial.id, name);
    }
    tried_.push_back(std::move(child));
    return trial.scores["perplexity"] = runner_.score(trial.id, "perplexity");
  }

  /// A knob's τ from pass to pass.
  struct Controller {
    const Knob* knob;
    double user_value;
    double tau;
    double previous = 0;
    std::optional<double> best;
    bool frozen = false;

    /// When the watched measure has got too bad, τ goes back one pass and stays there.
    void react(std::optional<double> score, int pass) {
      if (!score) throw UsageError("the watched measure, " + knob->watch + ", is undefined");
      const double loss = *score * (find_measure(knob->watch).direction == Direction::kLower ? 1 : -1);
      frozen = best && loss > *best + knob->tolerance * std::abs(*best);
      best = std::min(best.value_or(loss), loss);
      if (frozen) {
        tau = previous;
        return;
      }
      const std::map<std::string_view, double> known{{"initial_tau", knob->tau.value_or(user_value)},
                                                     {"prev_tau", tau},
                                                     {"cur_iter", pass},
                                                     {"user_value", user_value},
                                                     {"score", *score}};
      previous = std::exchange(
          tau, evaluate_expression(knob->schedule, [&](std::string_view name, std::string_view /*aggregate*/) {
            return known.at(name);
          }));
      if (!std::isfinite(tau)) throw UsageError("the schedule " + quote(knob->schedule) + " gives no finite number");
    }
  };

  std::int64_t follow_schedules(Candidate& child, const Point& point) {
    std::vector<Controller> controllers;
    for (std::size_t k = 0; k < point.size(); ++k) {
      if (!stage_.knobs[k].schedule.empty())
        controllers.push_back({&stage_.knobs[k], point[k], stage_.knobs[k].tau.value_or(point[k])});
    }
    for (int pass = 1;; ++pass) {
      for (const Controller& controller : controllers)
        child.tuned[controller.knob->name].tau = controller.knob->regularizer->tau * controller.tau;
      child.id = runner_.train(child.settings_at(pass), child.id, pass == stage_.passes);
      if (pass == stage_.passes) return *child.id;
      for (Controller& controller : controllers) {
        if (!controller.frozen) controller.react(runner_.score(*child.id, controller.knob->watch), pass);
      }
    }
  }

  void follow_perplexity(const Candidate& parent) {
    constexpr int kLongestPlateau = 5;
    const std::optional<double> base = attempt(parent, {0});
    std::optional<double> last = base;
    int equal = 1;
    for (const double value : stage_.knobs[0].values) {
      if (!last || *last > stage_.threshold * *base || equal == kLongestPlateau) break;
      if (value == 0) continue;
      const std::optional<double> perplexity = attempt(parent, {value});
      equal = perplexity == std::exchange(last, perplexity) ? equal + 1 : 1;
    }
  }

  void descend_greedily(const Candidate& parent) {
    Point point(stage_.knobs.size());
    if (stage_.renormalize && !point.empty()) point[0] = 1;
    for (std::size_t k = stage_.renormalize ? 1 : 0; k < point.size(); ++k) {
      const std::size_t first = tried_.size();
      std::vector<double> values;
      for (const double value : stage_.knobs[k].values) {
        point[k] = value;
        Point scaled = point;
        const double total = std::accumulate(point.begin(), point.end(), 0.0);
        if (stage_.renormalize)
          std::ranges::transform(point, scaled.begin(), [&](double x) { return ratio(x, total); });
        attempt(parent, scaled);
        values.resize(tried_.size() - first, value);
      }
      const std::vector<std::size_t> best = choose(first);
      point[k] = best.empty() ? 0 : values[best.front()];
    }
    if (point.size() <= (stage_.renormalize ? 1U : 0U)) attempt(parent, point);
  }

  const Stage& stage_;
  Selection selection_;
  TrialRunner& runner_;
  const Context& context_;
  std::vector<Trial>& trials_;
  std::size_t first_trial_;
  std::vector<Candidate> tried_;  // without those that failed
};

}  // namespace

ExperimentResult run_experiment(const Recipe& recipe, TrialRunner& runner, const Context& context) {
  ExperimentResult result;
  std::vector<Candidate> survivors{{.settings = recipe.model}};
  for (const Stage& stage : recipe.stages) {
    StageRun run(stage, runner, context, result.trials);
    for (const Candidate& parent : survivors) run.branch(parent);
    survivors = run.survivors();
  }
  result.best = *survivors.front().id;
  return result;
}

}  // namespace topicsmith
