#include "topicsmith/lab/recommendation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/base/context.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr double kLeastGain = 0.005;  // in ln perplexity

/// Where the held-out loss stops falling abruptly, as it does when the documents truly have that many topics. Real text
/// flattens by degrees. Slopes are against ln T.
std::optional<std::size_t> find_knee(std::span<const int> grid, std::span<const double> losses) {
  const auto slope = [&](std::size_t a, std::size_t b) {
    return (losses[a] - losses[b]) / std::log(ratio(grid[b], grid[a]));
  };
  for (std::size_t knee = 1; knee + 1 < grid.size(); ++knee) {
    std::size_t before = knee - 1;
    while (before > 0 && grid[before] > 0.75 * grid[knee]) --before;
    double after = 0;
    for (std::size_t i = knee + 1; i < grid.size(); ++i) after = std::max(after, slope(knee, i));
    if (after > 0.15 * slope(0, knee)) continue;
    const bool is_abrupt = slope(before, knee) > 0.3 * slope(0, knee) && grid.back() >= 1.1 * grid[knee];
    return is_abrupt ? std::optional(knee) : std::nullopt;
  }
  return std::nullopt;
}

/// Among the criteria that are informative most often (Bulatov, Alekseev and Vorontsov).
Recommendation count_votes(std::span<const int> grid, std::span<const Criterion> criteria) {
  std::vector<std::vector<std::string>> voters(grid.size());
  for (const Criterion& criterion : criteria) {
    if (!is_one_of(criterion.name, "aic bic mdl renyi_0.5 renyi_1 holdout_perplexity") ||
        !criterion.shape.is_informative())
      continue;
    for (const int count : criterion.shape.band)
      voters[std::ranges::find(grid, count) - grid.begin()].push_back(criterion.name);
  }
  const auto votes = [](const std::vector<std::string>& names) { return names.size(); };
  const auto first = std::ranges::max_element(voters, {}, votes);
  if (first->size() < 2)
    return {std::nullopt, "no two of the main criteria have their best values in one place inside the grid"};
  auto last = first;
  while (last + 1 != voters.end() && last[1].size() == first->size()) ++last;
  const std::ptrdiff_t margin = first == last ? 1 : 0;  // one point would claim too much
  return {std::array{grid[first - voters.begin() - margin], grid[last - voters.begin() + margin]},
          "these criteria are at their best there: " + join(*first) +
              ". Held-out perplexity has no sharp bend, so this is a matter of taste"};
}

}  // namespace

Recommendation recommend(std::span<const int> grid, std::span<const Criterion> criteria) {
  if (grid.size() < 4) return {std::nullopt, "a curve needs four points or more"};
  const auto held_out = std::ranges::find(criteria, "holdout_perplexity", &Criterion::name);
  std::vector<double> losses;
  for (const TopicValue& value : held_out == criteria.end() ? Curve() : held_out->mean) {
    if (value) losses.push_back(std::log(*value));
  }
  Recommendation advice;
  if (losses.size() == grid.size() && std::ranges::min(losses) > losses.front() - kLeastGain) {
    advice.reason =
        fmt::format("more than {} topics predict unseen documents no better, so look below that", grid.front());
  } else if (const auto knee = losses.size() == grid.size() ? find_knee(grid, losses) : std::nullopt) {
    advice = {std::array{grid[*knee - 1], grid[*knee + 1]},
              fmt::format("unseen documents are predicted better with each topic up to about {}, and then no longer",
                          grid[*knee])};
  } else {
    advice = count_votes(grid, criteria);
  }
  for (const Criterion& criterion : criteria) {
    if (!criterion.shape.is_informative()) continue;
    const bool meets = advice.range && criterion.shape.band.front() <= advice.range->back() &&
                       criterion.shape.band.back() >= advice.range->front();
    (meets ? advice.agreeing : advice.disagreeing).push_back(criterion.name);
  }
  return advice;
}

}  // namespace topicsmith
