#include "topicsmith/lab/count_advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/measures/grades.h"
#include "topicsmith/model/starts/communities.h"

namespace topicsmith {
namespace {

constexpr std::size_t kNamesShown = 5;

constexpr GradeLimits kExclusivityGrades{0.4, 0.7};
constexpr GradeLimits kStabilityGrades{0.3, 0.7};

int most_topics_for(std::size_t documents) {
  const auto size = static_cast<double>(documents);
  return static_cast<int>(
      std::clamp(std::min(size / 4, 1.5 * std::sqrt(size)), 2.0, is_large(documents) ? 200.0 : 100.0));
}

/// Steps of about a quarter, and between them the numbers of the graph's own groups.
std::vector<int> usual_grid(const SparseMatrix& graph, int least, int most, const Context& context) {
  std::set<int> counts{3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200};
  for (const Communities& found : find_communities(graph, context)) counts.insert(found.count);
  std::erase_if(counts, [&](int count) { return count < least || count > most; });
  if (counts.empty()) return {least};
  return {counts.begin(), counts.end()};
}

std::vector<Separation> separations_along(std::span<const int> grid, const SpectralStart& start,
                                          const Context& context) {
  std::vector<Separation> separations;
  for (const int count : grid) {
    context.report("Grouping documents", ratio(separations.size(), grid.size()));
    const SparseMatrix members = start.memberships(static_cast<std::size_t>(count), context.silent());
    const std::vector<std::size_t> groups(members.columns.begin(), members.columns.end());
    separations.push_back(Separation::of(start.neighbours(), groups));
  }
  return separations;
}

/// The best count at each resolution, unless it is much the same as the medium one's.
std::vector<SuggestedCount> best_counts(std::span<const int> grid, std::span<const Separation> separations) {
  constexpr double kLeastStep = 1.4;
  const auto best_at = [&](double resolution) {
    const auto modularity = [&](const Separation& separation) { return separation.modularity(resolution); };
    return grid[std::ranges::max_element(separations, {}, modularity) - separations.begin()];
  };
  const int broad = best_at(kResolutions[0]);
  const int medium = best_at(kResolutions[1]);
  const int fine = best_at(kResolutions[2]);
  std::vector<SuggestedCount> counts;
  if (kLeastStep * broad <= medium) counts.push_back({broad});
  counts.push_back({medium});
  if (kLeastStep * medium <= fine) counts.push_back({fine});
  return counts;
}

/// From the largest, whose start serves the others.
void train_suggestions(ScoringTrainer& trainer, TrainSettings settings, std::span<SuggestedCount> suggestions,
                       FunctionRef<void(std::size_t, const Model&)> visit) {
  for (std::size_t i = suggestions.size(); i-- > 0;) {
    settings.topics = {suggestions[i].topics};
    visit(i, trainer.train(settings));
  }
}

std::vector<std::string> largest_names(std::vector<Topic> topics) {
  std::ranges::stable_sort(topics, std::greater(), &Topic::mass);
  std::vector<std::string> names;
  for (const Topic& topic : topics) {
    if (topic.is_live_subject() && names.size() < kNamesShown) names.push_back(topic.name);
  }
  return names;
}

/// All that takes the whole corpus.
CountAdvice choose_counts(const TrainingCorpus& training_corpus, std::span<const int> grid,
                          const TrainSettings& settings, const Context& context) {
  context.report("Grouping documents", 0);
  ScoringTrainer trainer(training_corpus, std::nullopt, settings, context);
  const int most = grid.empty() ? most_topics_for(training_corpus.corpus.originals().size()) : grid.back();
  const int least = std::max(2, static_cast<int>(settings.seeded_topics.size()));
  const SpectralStart& start = trainer.trainer().spectral_start(static_cast<std::size_t>(most), settings.seed);
  CountAdvice advice{grid.empty() ? usual_grid(start.neighbours(), least, most, context)
                                  : std::vector(grid.begin(), grid.end())};
  const std::vector<Separation> separations = separations_along(advice.grid, start, context);
  for (const Separation& separation : separations) advice.separation.push_back(separation.modularity());
  advice.suggestions = best_counts(advice.grid, separations);

  context.report("Training models", 0);
  const Context quiet = context.silent();
  train_suggestions(trainer, settings, advice.suggestions, [&](std::size_t i, const Model& model) {
    Scorer scorer(trainer.evidence(model, model.levels[0]), {.top_words = kJudgedWords}, quiet);
    advice.suggestions[i].coherence = scorer["document_npmi"].value;
    advice.suggestions[i].exclusivity = scorer["diversity"].value;
    advice.suggestions[i].names = largest_names(model.levels[0].topics);
  });
  return advice;
}

/// The largest subject topic of each document that has any word.
std::vector<std::size_t> main_topics(const Block& documents, const Model& model, const Context& context) {
  const Level& level = model.levels[0];
  const Mixtures mixtures = fit_theta(documents, level.phi, inference_rules(model, level), context);
  std::vector<std::size_t> topics;
  for (std::size_t d = 0; d < documents.size(); ++d) {
    if (documents.counts.tokens.cells(d).size() > 0) topics.push_back(largest_subject(mixtures.theta[d], level.topics));
  }
  return topics;
}

/// The halves share no document, nor a copy of one, so topics that only fit chance do not come back. Their models are
/// compared on documents, as top words would agree by being common, and differ by being equally likely.
void measure_stability(const TrainingCorpus& training_corpus, const TrainSettings& settings,
                       std::span<SuggestedCount> suggestions, const Context& context) {
  constexpr std::size_t kLeastDocuments = 10;
  constexpr std::size_t kComparedDocuments = 2000;
  const Corpus originals = training_corpus.corpus.subset(training_corpus.corpus.originals());
  if (originals.size() < kLeastDocuments) return;
  const Division halves = Division::of(originals, 0.5, settings.seed);
  const Context quiet = context.silent();
  Block compared;
  std::vector<std::vector<std::size_t>> first_topics(suggestions.size());
  {
    context.report("Training models", 0.5);
    ScoringTrainer first(training_corpus, halves, settings, context);
    compared = Block(0, first.collection().read(spread_sample(halves.kept.size(), kComparedDocuments), quiet));
    train_suggestions(first, settings, suggestions, [&](std::size_t i, const Model& model) {
      first_topics[i] = main_topics(compared, model, quiet);
    });
  }
  context.report("Training models", 0.75);
  ScoringTrainer second(training_corpus, Division{halves.held_out, halves.kept}, settings, context);
  train_suggestions(second, settings, suggestions, [&](std::size_t i, const Model& model) {
    suggestions[i].stability = matched_agreement(first_topics[i], main_topics(compared, model, quiet));
  });
}

std::vector<std::string> verdicts_on(const SuggestedCount& count, bool is_short) {
  std::vector<std::string> verdicts{"Coherence is unknown: the topics have too few words",
                                    "Exclusivity is unknown: the topics have too few words",
                                    "Stability is unknown: there are too few different documents"};
  if (const TopicValue value = count.coherence) {
    verdicts[0] = fmt::format("Coherence is {}: a topic's top words {} appear together", kCoherenceGrades.word(*value),
                              std::array{"seldom", "sometimes", "often"}.at(kCoherenceGrades.of(*value)));
    if (is_short && *value < kCoherenceGrades.fair)
      verdicts[0] = "Coherence says little here: in texts this short, even a good topic's top words seldom meet";
  }
  if (const TopicValue value = count.exclusivity) {
    verdicts[1] = fmt::format("Exclusivity is {}: {:.0f}% of the top words belong to one topic alone",
                              kExclusivityGrades.word(*value), 100 * *value);
  }
  if (const TopicValue value = count.stability) {
    verdicts[2] =
        fmt::format("Stability is {}: models of two halves of the corpus agree on {:.0f}% of documents, beyond chance",
                    kStabilityGrades.word(*value), 100 * *value);
  }
  return verdicts;
}

bool is_stable(const SuggestedCount& count) { return count.stability >= kStabilityGrades.fair; }

bool has_clear_groups(const CountAdvice& advice) { return std::ranges::max(advice.separation) >= kClearModularity; }

/// Keeps the stable suggestions, or else the broadest, and puts all in words.
void conclude(CountAdvice& advice, bool is_short) {
  std::vector<SuggestedCount>& counts = advice.suggestions;
  const bool has_stable = std::ranges::any_of(counts, is_stable);
  if (has_stable) {
    std::erase_if(counts, std::not_fn(is_stable));
  } else {
    counts.resize(1);
  }
  for (SuggestedCount& count : counts) {
    count.detail = "medium";
    count.verdicts = verdicts_on(count, is_short);
  }
  const bool has_groups = has_clear_groups(advice);
  advice.weak = !has_groups || !has_stable;
  counts.back().detail = "fine";
  counts.front().detail = counts.size() == 1 && !advice.weak ? "best" : "broad";
  if (advice.weak) {
    advice.summary =
        fmt::format("The evidence is weak: {}. Start with {}, and read them before you rely on them",
                    has_groups ? "other documents would give other topics" : "the documents fall into no clear groups",
                    count_of(counts.front().topics, "topic"));
  } else if (counts.size() == 1) {
    advice.summary = fmt::format("The documents divide best into {}", count_of(counts.front().topics, "topic"));
  } else {
    advice.summary =
        fmt::format("The documents divide well in more than one way: take {} topics for an overview, or {} for detail",
                    counts.front().topics, counts.back().topics);
  }
}

}  // namespace

TopicValue matched_agreement(std::span<const std::size_t> first, std::span<const std::size_t> second) {
  if (first.empty()) return std::nullopt;
  const std::size_t topics = 1 + std::max(std::ranges::max(first), std::ranges::max(second));
  const double each = ratio(1, first.size());
  Matrix<double> costs(topics, topics);  // minus the share of the documents that have both topics
  std::vector<double> first_shares(topics);
  std::vector<double> second_shares(topics);
  for (std::size_t d = 0; d < first.size(); ++d) {
    costs[first[d]][second[d]] -= each;
    first_shares[first[d]] += each;
    second_shares[second[d]] += each;
  }
  const auto matched = best_matching(costs);
  double agreed = 0;
  double chance = 0;
  for (std::size_t t = 0; t < topics; ++t) {
    const std::size_t partner = matched[t].value_or(t);  // a square leaves none out
    agreed -= costs[t][partner];
    chance += first_shares[t] * second_shares[partner];
  }
  return chance > 1 - each / 2 ? 0 : std::clamp((agreed - chance) / (1 - chance), 0.0, 1.0);
}

CountAdvice advise_on_count(const TrainingCorpus& training_corpus, std::span<const int> grid,
                            const TrainSettings& settings, const Context& context) {
  CountAdvice advice = choose_counts(training_corpus, grid, settings, context);
  measure_stability(training_corpus, settings, advice.suggestions, context);
  // In noise any count may divide best, and the fewest topics mislead least.
  if (!has_clear_groups(advice) && std::ranges::none_of(advice.suggestions, is_stable) &&
      advice.suggestions.front().topics > advice.grid.front()) {
    advice.suggestions = choose_counts(training_corpus, std::span(advice.grid).first(1), settings, context).suggestions;
    measure_stability(training_corpus, settings, advice.suggestions, context);
  }
  conclude(advice, has_short_texts(training_corpus.corpus));
  return advice;
}

}  // namespace topicsmith
