#include "topicsmith/model/trainer.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/naming.h"

namespace topicsmith {

void check_memory(std::size_t terms, std::size_t topics) {
  constexpr double kBytesPerCell = 16;  // the counters, and Φ twice
  const double needed = kBytesPerCell * static_cast<double>(terms * padded(topics));
  const double present = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (needed > present) {
    throw Error(
        fmt::format("{} topics over {} terms need {:.0f} GB, and this machine has {:.0f}. Use fewer topics, or import "
                    "with --max-words",
                    topics, terms, needed / 1e9, present / 1e9));
  }
}

TrainingFacts Trainer::prepare(std::span<const LevelPlan> plans) {
  const Dictionary& dictionary = collection_.dictionary();
  check_memory(dictionary.size(), plans.back().topics.size());
  if (!starter_ || starter_->max_topics() < plans.back().subjects)
    starter_.emplace(collection_, plans.back().subjects, context_);
  const auto needs_pairs = [](const LevelPlan& plan) {
    return std::ranges::any_of(plan.regularizers, &RegularizerSpec::needs_cooccurrences);
  };
  if (cooccurrences_.rows() == 0 && std::ranges::any_of(plans, needs_pairs)) {
    context_.report("Counting pairs", std::nullopt);
    cooccurrences_ = cooccurrence_table(starter_->sample(), context_);
  }
  return {dictionary, collection_.size(), collection_.has_corpus() ? &collection_.corpus() : nullptr, &cooccurrences_};
}

TrainedLevel Trainer::train_level(const LevelPlan& plan, const Level* parents, std::string_view stage,
                                  const Context& context) {
  TrainingFacts facts = prepare({&plan, 1});
  if (plan.inherited) facts.documents += plan.inherited->absent_documents;
  const Seeds none({}, facts.dictionary, analyzer_, [&]() -> const Sample& { return starter_->sample(); });
  return LevelTrainer(collection_, facts, plan, none, parents, context)
      .train([&](MatrixView<double> n_wt) { starter_->start(plan, none, n_wt); }, stage);
}

std::vector<TrainedLevel> Trainer::train(const TrainSettings& settings, std::span<const Level> earlier) {
  const Dictionary& dictionary = collection_.dictionary();
  const std::vector<LevelPlan> plans = plan_levels(settings, dictionary, collection_.size());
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
    const auto start = [&](MatrixView<double> n_wt) {
      if (levels.size() >= earlier.size()) starter.start(plan, own_seeds, n_wt);
      for (std::size_t w = 0; w < n_wt.rows && levels.size() < earlier.size(); ++w)
        std::ranges::copy(earlier[levels.size()].phi[w], n_wt[w].begin());
    };
    TrainedLevel trained =
        LevelTrainer(collection_, facts, plan, own_seeds, levels.empty() ? nullptr : &levels.back().level, context_)
            .train(start, stage);
    if (!own_seeds.empty()) {
      trained.seeds = own_seeds.support(trained.level.phi, trained.level.topics, starter.sample());
    }
    for (std::size_t t = 0; t < plan.seeded_topics.size(); ++t) {
      trained.level.topics[t].name = plan.seeded_topics[t].name;
    }
    namer.name_topics(trained.level);
    levels.push_back(std::move(trained));
  }
  return levels;
}

}  // namespace topicsmith
