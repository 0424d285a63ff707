#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/model/settings.h"

namespace topicsmith {

/// One thing that a stage tries several values of.
struct Knob {
  std::string name;                            // as `model.NAME` in a query
  std::optional<RegularizerSpec> regularizer;  // whose τ it multiplies
  std::string setting;                         // or else: topics, level, seed, background, doc_passes, or modality:NAME
  std::vector<double> values;
  bool each_modality = false;  // the stage is repeated for each, which is * in its query

  // τ may follow an expression from pass to pass, until the watched measure gets worse than its best by the tolerance.
  std::string schedule;
  std::optional<double> tau;  // its initial_tau; otherwise the value tried, which is always its user_value
  std::string watch = "perplexity";
  double tolerance = 0.05;
};

enum class Strategy : std::uint8_t {
  kGrid,        // every combination
  kPair,        // the first values together, then the second ones, …
  kGreedy,      // one knob at a time, with the later ones at 0
  kPerplexity,  // 0 and then the values in turn, while the perplexity stays within the threshold
};

struct Stage {
  std::string name;
  std::optional<int> passes;  // otherwise until the perplexity settles
  Strategy strategy = Strategy::kGrid;
  std::vector<Knob> knobs;
  std::string select;
  double threshold = 1.05;
  bool renormalize = false;  // greedy: the first knob is 1, and each point is scaled to sum to 1
};

struct Recipe {
  TrainSettings model;
  std::vector<Stage> stages;

  /// Throws a UsageError for what would only fail after much training.
  void validate() const;
  /// Sets those that are given. Throws a UsageError if the first stage varies them.
  void override(const std::vector<int>& topics, std::optional<std::uint64_t> seed);
  [[nodiscard]] bool mentions(std::string_view measure) const;
  /// With the stages that are for each modality written out.
  [[nodiscard]] Recipe for_modalities(std::span<const std::string> modalities) const;
};

/// The TOML of a shipped recipe; empty if there is none of that name. Defined by a file that the build generates.
std::string_view shipped_recipe(std::string_view name);
inline constexpr std::string_view kShippedRecipes = "baseline exploratory-search multimodal-search intra-text";

}  // namespace topicsmith
