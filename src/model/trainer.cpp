#include "topicsmith/model/trainer.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/starts/anchor_start.h"
#include "topicsmith/model/starts/context_start.h"
#include "topicsmith/model/starts/random_start.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {
namespace {

void check_memory(const Dictionary& dictionary, const LevelPlan& largest) {
  constexpr double kBytesPerCell = 16;  // the counters, and Φ twice
  const double needed = kBytesPerCell * static_cast<double>(dictionary.size() * padded(largest.topics.size()));
  const double present = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (needed > present) {
    throw Error(
        fmt::format("{} topics over {} terms need {:.0f} GB, and this machine has {:.0f}. Use fewer topics, or import "
                    "with --max-words",
                    largest.topics.size(), dictionary.size(), needed / 1e9, present / 1e9));
  }
}

/// Makes the first counters of each level. What the levels share is computed when it is first needed.
class Starter {
 public:
  Starter(const Collection& collection, std::size_t max_topics, const Context& context)
      : collection_(collection), max_topics_(max_topics), context_(context) {}

  const Sample& sample() { return sample_ ? *sample_ : sample_.emplace(collection_, context_); }

  void start(const LevelPlan& plan, const Seeds& seeds, MatrixView<double> n_wt) {
    const Dictionary& dictionary = collection_.dictionary();
    random_start(dictionary, plan.seed, n_wt, context_);
    if (plan.start == StartKind::kRandom && seeds.empty()) return;

    Matrix<float> words = word_counts(plan);
    if (!seeds.empty()) seeds.plant(words, sample());
    std::vector<double> totals(plan.subjects);
    for (std::size_t w = 0; w < words.rows(); ++w)
      std::ranges::transform(totals, words[w], totals.begin(), std::plus());
    // Nine parts of the start to one of the corpus's frequencies, so that no word is ruled out. The random numbers
    // shake that part, which sets apart topics that start alike. Other modalities follow after one pass.
    parallel_for(context_, {0, n_wt.rows}, 1024, [&](Range rows) {
      for (std::size_t w = rows.begin; w < rows.end; ++w) {
        for (std::size_t t = 0; t < n_wt.columns; ++t) {
          const bool started = t < plan.subjects && totals[t] > 0;
          const double shake =
              (started || t >= plan.subjects ? 0.1 : 10) * n_wt[w][t] * static_cast<double>(n_wt.columns);
          n_wt[w][t] = 0.1 * dictionary.frequency(w) * (1 + shake) +
                       (started && w < words.rows() ? 0.9 * words[w][t] / totals[t] : 0);
        }
      }
    });
  }

 private:
  Matrix<float> word_counts(const LevelPlan& plan) {
    switch (plan.start) {
      case StartKind::kSpectral:
        if (!spectral_) spectral_.emplace(sample(), max_topics_, plan.seed, context_);
        return spectral_->word_counts(plan.subjects, context_);
      case StartKind::kAnchor:
        return anchor_word_counts(sample(), plan.subjects, plan.seed, context_);
      case StartKind::kContext:
        return context_word_counts(collection_, sample(), plan.subjects, context_);
      case StartKind::kRandom:
        break;
    }
    return {sample().words, plan.subjects};
  }

  const Collection& collection_;
  std::size_t max_topics_;
  const Context& context_;
  std::optional<Sample> sample_;
  std::optional<SpectralStart> spectral_;
};

}  // namespace

std::vector<TrainedLevel> train_levels(const Collection& collection, const TrainSettings& settings,
                                       const AnalyzerSettings& analyzer, const Context& context) {
  const Dictionary& dictionary = collection.dictionary();
  const std::vector<LevelPlan> plans = plan_levels(settings, dictionary, collection.size());
  check_memory(dictionary, plans.back());
  Starter starter(collection, plans.back().subjects, context);

  SparseMatrix cooccurrences;
  if (std::ranges::any_of(settings.regularizers, &RegularizerSpec::needs_cooccurrences)) {
    context.report("Counting pairs", std::nullopt);
    cooccurrences = cooccurrence_table(starter.sample(), context);
  }
  const TrainingFacts facts{dictionary, collection.size(), &collection.corpus(), &cooccurrences};
  std::vector<Seeds> seeds;  // all at once, so that an unknown word is reported before the long work
  for (const LevelPlan& plan : plans) seeds.emplace_back(plan.seeded_topics, dictionary, analyzer);

  std::vector<TrainedLevel> levels;
  TopicNamer namer(dictionary);
  for (const LevelPlan& plan : plans) {
    const Seeds& own_seeds = seeds[levels.size()];
    const std::string stage =
        plans.size() == 1 ? "Training" : fmt::format("Training level {} of {}", levels.size() + 1, plans.size());
    TrainedLevel trained =
        LevelTrainer(collection, facts, plan, own_seeds, levels.empty() ? nullptr : &levels.back().level, context)
            .train([&](MatrixView<double> n_wt) { starter.start(plan, own_seeds, n_wt); }, stage);
    if (!own_seeds.empty())
      trained.seeds = own_seeds.support(trained.level.phi, trained.level.topics, starter.sample());
    for (std::size_t t = 0; t < plan.seeded_topics.size(); ++t)
      trained.level.topics[t].name = plan.seeded_topics[t].name;
    namer.name_topics(trained.level);
    levels.push_back(std::move(trained));
  }
  return levels;
}

}  // namespace topicsmith
