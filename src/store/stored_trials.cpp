#include "topicsmith/store/stored_trials.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"

namespace topicsmith {
namespace {

class StoredTrials : public TrialRunner {
 public:
  StoredTrials(Change& change, const StoredCorpus& corpus, std::string main_modality, bool holds_out,
               const Context& context)
      : change_(change),
        corpus_(corpus),
        main_modality_(std::move(main_modality)),
        holds_out_(holds_out),
        context_(context.silent()) {
    for (const Part* part : change.state().all(kTrialPart))
      keys_.push_back(part->pruned ? "" : kModelPart.description(*part).key);
    stored_before_ = keys_.size();
  }

  std::int64_t train(const TrainSettings& settings, std::optional<std::int64_t> from, bool keep) override {
    const std::string origin =
        from ? loaded(*from).key : fmt::format("{} {}", change_.state().require(kCorpusPart).id, holds_out_);
    const std::string key = fmt::format("{:016x}", hash_bytes(origin + exact_json(settings)));
    if (const auto known = static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin());
        known < keys_.size()) {
      if (known < stored_before_ && keep) ++reused_;
      return static_cast<std::int64_t>(known + 1);
    }
    std::vector<Level> earlier;
    TrainSettings total = settings;  // as if it had been trained in one go
    if (from) {
      earlier = loaded(*from).model.levels;
      const std::optional<int> before = loaded(*from).settings.passes;
      total.passes = before && settings.passes ? std::optional(*before + *settings.passes) : std::nullopt;
    }
    std::vector<TrainedLevel> trained;
    Model model = scoring_trainer_for(settings).train(settings, earlier, &trained);
    if (model.dictionary.tokens().modalities().front() != main_modality_) {
      throw UsageError("models are compared on " + quote(main_modality_) + ", which this one lacks");
    }
    const std::int64_t id = keep ? std::ssize(keys_) + 1 : kPassing;
    if (keep) {
      store_model(change_, kTrialPart, model, {.settings = total, .levels = describe_training(trained)}, key, context_);
      change_.commit("trial", context_);
      keys_.push_back(key);
    }
    scorer_.reset();
    last_.emplace(id, key, total, std::move(model));
    return id;
  }

  std::optional<double> score(std::int64_t trial, std::string_view measure) override {
    const Loaded& own = loaded(trial);
    if (!scorer_) {
      Evidence evidence = scoring_trainer_for(own.settings).evidence(own.model, own.model.levels.back());
      evidence.label_of = corpus_.fields().label_reader(evidence.collection.corpus(), "label");
      evidence.regularizers = own.settings.regularizers.size();
      has_order_ = evidence.texts.has_order();
      scorer_.emplace(evidence, MeasureSettings(), context_);
    }
    if (!has_order_ && needs_word_order(find_measure(measure))) {
      throw Error(fmt::format("{} needs the words in their order, and these documents are bags of words", measure));
    }
    return (*scorer_)[measure].value;
  }

  [[nodiscard]] std::uint64_t reused() const { return reused_; }

 private:
  static constexpr std::int64_t kPassing = -1;  // the id of a model that is not kept

  struct Loaded {
    std::int64_t id;
    std::string key;
    TrainSettings settings;
    Model model;
  };

  const Loaded& loaded(std::int64_t id) {
    if (last_ && last_->id == id) return *last_;
    const Part& part = find_model(change_.state(), trial_name(id));
    const auto description = kModelPart.description(part);
    scorer_.reset();
    return last_.emplace(id, description.key, description.info.settings, load_model_as_stored(change_.state(), part));
  }

  /// A trainer shares its starts, so it is kept only while nothing that they depend on changes. Otherwise a model would
  /// depend on the trials before it, and a resumed experiment would differ.
  ScoringTrainer& scoring_trainer_for(const TrainSettings& settings) {
    TrainSettings ground = settings;
    ground.passes.reset();
    std::erase_if(ground.regularizers, [](const RegularizerSpec& spec) { return !spec.needs_cooccurrences(); });
    for (RegularizerSpec& spec : ground.regularizers) spec.tau = 1;
    if (scoring_trainer_ && exact_json(ground) == scoring_trainer_key_) return *scoring_trainer_;
    scorer_.reset();
    scoring_trainer_key_ = exact_json(ground);
    scoring_trainer_.reset();
    const StoredTrainingCorpus stored(change_.state(), corpus_, settings, context_.silent());
    return scoring_trainer_.emplace(stored.training_corpus(),
                                    holds_out_ ? std::optional(Division::of(stored.documents, 0.2, 1)) : std::nullopt,
                                    settings, context_);
  }

  Change& change_;
  const StoredCorpus& corpus_;
  std::string main_modality_;
  bool holds_out_;
  Context context_;
  std::vector<std::string> keys_;  // by trial
  std::size_t stored_before_ = 0;
  std::uint64_t reused_ = 0;
  std::string scoring_trainer_key_;
  std::optional<ScoringTrainer> scoring_trainer_;
  std::optional<Loaded> last_;
  std::optional<Scorer> scorer_;  // of that model
  bool has_order_ = false;
};

}  // namespace

ExperimentReport run_trials(Change& change, const StoredCorpus& corpus, const Recipe& recipe, const Context& context) {
  const Dictionary dictionary = WeighedCorpus::choose(corpus, recipe.model, context).dictionary;
  const std::span<const std::string> modalities = dictionary.tokens().modalities().first(dictionary.shown_modalities());
  const Recipe fitted = recipe.for_modalities(modalities);
  StoredTrials runner(change, corpus, modalities.front(), fitted.mentions("holdout_perplexity"), context);
  auto [trials, best] = run_experiment(fitted, runner, context);
  return {.trials = std::move(trials), .best = best, .reused = runner.reused()};
}

}  // namespace topicsmith
