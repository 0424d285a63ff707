#include "topicsmith/model/trainer.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/starts/starter.h"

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

std::vector<TrainedLevel> train_levels(const Collection& collection, const TrainSettings& settings,
                                       const AnalyzerSettings& analyzer, SparseMatrix cooccurrences,
                                       const Context& context) {
  const Dictionary& dictionary = collection.dictionary();
  const std::vector<LevelPlan> plans = plan_levels(settings, dictionary, collection.size());
  check_memory(dictionary.size(), plans.back().topics.size());
  Starter starter(collection, plans.back().subjects, context);

  if (cooccurrences.rows() == 0 && std::ranges::any_of(settings.regularizers, &RegularizerSpec::needs_cooccurrences)) {
    context.report("Counting pairs", std::nullopt);
    cooccurrences = cooccurrence_table(starter.sample(), context);
  }
  const TrainingFacts facts{dictionary, collection.size(), &collection.corpus(), &cooccurrences};
  std::vector<Seeds> seeds;  // all at once, so that an unknown word is reported before the long work
  for (const LevelPlan& plan : plans) {
    seeds.emplace_back(plan.seeded_topics, dictionary, analyzer, [&]() -> const Sample& { return starter.sample(); });
  }

  std::vector<TrainedLevel> levels;
  TopicNamer namer(dictionary);
  for (const LevelPlan& plan : plans) {
    const Seeds& own_seeds = seeds[levels.size()];
    const std::string stage =
        plans.size() == 1 ? "Training" : fmt::format("Training level {} of {}", levels.size() + 1, plans.size());
    TrainedLevel trained =
        LevelTrainer(collection, facts, plan, own_seeds, levels.empty() ? nullptr : &levels.back().level, context)
            .train([&](MatrixView<double> n_wt) { starter.start(plan, own_seeds, n_wt); }, stage);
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
