#include "topicsmith/workspace/tune.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "topicsmith/store/json.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/labels.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

void make_current(Change& change, const StoredCorpus& corpus, const Part& part, const Context& context) {
  const Model model = load_model_as_stored(change.state(), part);
  const auto description = kModelPart.description(part);
  if (!is_for_current_documents(change.state(), part)) {
    throw Error("that model was made for documents that have since been replaced");
  }
  model_step(change, corpus, model,
             Collection(corpus.documents, corpus.vocabulary, model.dictionary, context, {.cached_bytes = 0}),
             description.info, context);
}

/// The finest level of the last model that no experiment made, so that running one again changes nothing.
int usual_topics(const Snapshot& snapshot) {
  std::set<std::int64_t> tuned;
  for (const Part& part : snapshot.parts | std::views::reverse) {
    if (kExperimentPart.is(part)) tuned.insert(kExperimentPart.description(part).version);
    if (!kModelPart.is(part)) continue;
    const auto description = kModelPart.description(part);
    if (tuned.contains(static_cast<std::int64_t>(description.info.version))) continue;
    return static_cast<int>(subject_count(description.levels.back().topics));
  }
  return 20;
}

class StoredTrials : public TrialRunner {
 public:
  StoredTrials(Change& change, const StoredCorpus& corpus, std::string main_modality, bool holds_out,
               const Context& context)
      : change_(change),
        corpus_(corpus),
        main_modality_(std::move(main_modality)),
        holds_out_(holds_out),
        context_(context.silent()) {
    for (const Part& part : change.state().parts) {
      if (kTrialPart.is(part)) keys_.push_back(part.pruned ? "" : kModelPart.description(part).key);
    }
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
      evidence.label_of = label_reader(corpus_, evidence.collection.corpus(), "label");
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
    return scoring_trainer_.emplace(StoredTrainingCorpus(change_.state(), corpus_, settings).training_corpus(),
                                    holds_out_ ? std::optional(Division::of(corpus_.documents, 0.2, 1)) : std::nullopt,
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

ExperimentReport tune(const std::filesystem::path& root, Recipe recipe, const std::string& name,
                      const Context& context) {
  recipe.validate();
  Change change(root, false);
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  if (recipe.model.topics.empty()) recipe.model.topics = {usual_topics(change.state())};
  const Dictionary dictionary = choose_dictionary(corpus, recipe.model);
  recipe = recipe.for_modalities(dictionary.tokens().modalities());
  StoredTrials trials(change, corpus, dictionary.tokens().modalities().front(), recipe.mentions("holdout_perplexity"),
                      context);
  auto [all, best] = run_experiment(recipe, trials, context);

  ExperimentReport report{name, std::move(all), best};
  make_current(change, corpus, find_model(change.state(), trial_name(best)), context);
  report.version = describe(change.state()).model->version;
  change.add(kExperimentPart, [](const std::filesystem::path& /*no files*/) {}, report);
  change.commit("tune", context);
  report.reused = trials.reused();
  return report;
}

ExperimentList list_experiments(const std::filesystem::path& root) { return {load_experiments(Snapshot::read(root))}; }

WorkspaceInfo use_model(const std::filesystem::path& root, const std::string& name, const Context& context) {
  Change change(root, false);
  make_current(change, StoredCorpus::load(change.state()), find_model(change.state(), name), context);
  WorkspaceInfo info = describe(change.state());
  change.commit("tune", context);
  return info;
}

}  // namespace topicsmith
