#include "topicsmith/model/trainer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/level_choice.h"
#include "topicsmith/model/memory_need.h"
#include "topicsmith/model/naming.h"

namespace topicsmith {

Starter& Trainer::starter_for(std::size_t max_topics, std::uint64_t seed) {
  if (!starter_ || starter_->max_topics() < max_topics) starter_.emplace(collection_, max_topics, seed, context_);
  return *starter_;
}

std::vector<std::string> Trainer::fill_in_topics(TrainSettings& settings) {
  if (!settings.topics.empty()) return {};
  // The start that the usual count needs. A smaller count is chosen only where its start would be the same, and a
  // larger one makes its own, so the model is the one that its counts give when asked for.
  const auto neighbours = [&]() -> const SparseMatrix& {
    const auto usual = static_cast<std::size_t>(default_levels(collection_.size()).back());
    return spectral_start(std::max(usual, kMinRank / 2), settings.seed).neighbours();
  };
  LevelChoice choice = choose_levels(settings, collection_.size(), neighbours, context_);
  settings.topics = std::move(choice.topics);
  return {std::move(choice.note)};
}

TrainingFacts Trainer::prepare(std::span<const LevelPlan> plans) {
  const Dictionary& dictionary = collection_.dictionary();
  (void)spare_memory(plans, dictionary, collection_.size());
  Starter& starter = starter_for(plans.back().subjects, plans.front().seed);
  const auto needs_pairs = [](const LevelPlan& plan) {
    return std::ranges::any_of(plan.regularizers, &RegularizerSpec::needs_cooccurrences);
  };
  if (cooccurrences_.rows() == 0 && std::ranges::any_of(plans, needs_pairs)) {
    context_.report("Counting pairs", std::nullopt);
    cooccurrences_ = cooccurrence_table(starter.sample(), context_);
  }
  return {dictionary, collection_.size(), collection_.has_corpus() ? &collection_.corpus() : nullptr, &cooccurrences_};
}

TrainedLevel Trainer::train_level(const LevelPlan& plan, const Level* parents, std::string_view stage,
                                  const Context& context) {
  TrainingFacts facts = prepare({&plan, 1});
  if (plan.inherited) facts.documents += plan.inherited->absent_documents;
  return run_em(plan, {collection_, facts, *starter_, Seeds(facts.dictionary), parents, stage}, context);
}

std::vector<TrainedLevel> Trainer::train(const TrainSettings& settings, std::span<const Level> earlier,
                                         Checkpoints* checkpoints) {
  if (settings.checkpoint_every && checkpoints == nullptr) {
    throw UsageError("‹checkpoint_every› is for train and build alone, with no regulariser of your own");
  }
  const Dictionary& dictionary = collection_.dictionary();
  const std::vector<LevelPlan> plans =
      plan_levels(settings, dictionary, {collection_.size(), collection_.has_transactions(), earlier});
  const TrainingFacts facts = prepare(plans);
  Starter& starter = *starter_;
  std::vector<Seeds> seeds;  // all at once, so that an unknown word is reported before the long work
  for (const LevelPlan& plan : plans) {
    seeds.emplace_back(plan.seeded_topics, dictionary, analyzer_, [&]() -> const Sample& { return starter.sample(); });
  }

  std::vector<TrainedLevel> levels;
  TopicNamer namer(dictionary);
  for (const LevelPlan& plan : plans) {
    const Seeds& own_seeds = seeds[levels.size()];
    const std::string stage =
        plans.size() == 1 ? "Training" : fmt::format("Training level {} of {}", levels.size() + 1, plans.size());
    const Level* parents = levels.empty() ? nullptr : &levels.back().level;
    TrainedLevel trained =
        run_em(plan, {collection_, facts, starter, own_seeds, parents, stage, checkpoints, levels.size()}, context_);
    if (!own_seeds.empty())
      trained.seeds = own_seeds.support(trained.level.phi, trained.level.topics, starter.sample());
    for (std::size_t t = 0; t < plan.seeded_topics.size(); ++t) {
      trained.level.topics[t].name = plan.seeded_topics[t].name;
    }
    namer.name_topics(trained.level);
    levels.push_back(std::move(trained));
  }
  return levels;
}

}  // namespace topicsmith
