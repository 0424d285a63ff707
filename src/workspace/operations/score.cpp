#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/store/stored_vectors.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/outside_texts.h"
#include "topicsmith/workspace/steps/own_regularizer.h"

namespace topicsmith {
namespace {

/// Gathers what the chosen measures need, from the workspace, from outside and by training again.
class Scoring {
 public:
  Scoring(Snapshot snapshot, const ScoreSettings& settings, const Context& context)
      : snapshot_(std::move(snapshot)),
        settings_(settings),
        context_(context),
        quiet_(context.silent()),
        part_(find_model(snapshot_, settings.version)),
        info_(model_info(snapshot_, settings.version)),
        model_(load_model(snapshot_, settings.version)),
        level_(level_index(model_, settings.level)),
        corpus_(StoredCorpus::load(snapshot_)),
        all_(corpus_.documents),
        numbers_(judged_documents(all_.size())),
        texts_(corpus_.documents, corpus_.vocabulary, model_.dictionary, corpus_.description.analyzer.prose) {
    if (numbers_.size() < all_.size()) {
      corpus_.documents = all_.subset(numbers_);
      report_.notes.push_back(
          fmt::format("it is judged on a sample of {} of the {}", numbers_.size(), count_of(all_.size(), "document")));
    }
    if (settings.reference) reference_.emplace(*settings.reference, corpus_.description, model_.dictionary, context);
    if (settings.held_out) held_out_.emplace(*settings.held_out, corpus_.description, model_.dictionary, context);
  }

  ScoreReport report() {
    const Level& level = model_.levels[level_];
    const MeasureList measures = chosen_measures();
    check_options(measures);
    require_same_vectors(snapshot_, part_, model_.dictionary);
    note_doubtful_documents();
    resample(measures);
    // Only the measures of θ need the counts.
    const Corpus none({});
    const bool needs_counts =
        measures.uses({MeasureGroup::kFit, MeasureGroup::kClusters, MeasureGroup::kLabels, MeasureGroup::kSpectrum});
    const Collection collection(needs_counts ? corpus_.documents : none, corpus_.vocabulary, model_.dictionary, quiet_,
                                {.cached_bytes = 0});
    const auto label_of = corpus_.fields().label_reader(all_, label_field());
    Scorer scorer(
        {model_, level, collection, texts_, reference_ ? &reference_->texts() : nullptr,
         held_out_ ? &held_out_->texts() : nullptr, [&](std::size_t document) { return label_of(numbers_[document]); },
         runs_, info_.settings.regularizers.size()},
        settings_.details, quiet_);

    report_.model = settings_.version.value_or(std::to_string(info_.version));
    report_.level = static_cast<int>(level_ + 1);
    report_.counting = settings_.details.counting == Counting::kExact ? "exact" : "gensim";
    report_.top_words = settings_.details.top_words;
    for (const Topic& topic : level.topics) {
      if (!topic.background) report_.topics.push_back({topic.id, topic.name, topic.dead});
    }
    for (const std::string& name : measures.names) {
      context_.report("Scoring", ratio(report_.measures.size(), measures.names.size()));
      report_.add(name, score_of(name, scorer));
    }
    report_.add_findings(scorer, model_.dictionary);
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::string label_field() const { return settings_.label.value_or("label"); }
  [[nodiscard]] bool has_order() const { return (reference_ ? reference_->texts() : texts_).has_order(); }

  [[nodiscard]] bool has_labels() const {
    for (std::size_t d = 0; d < corpus_.documents.size() && (settings_.label || d < 1000); ++d) {
      if (!corpus_.fields().values(corpus_.documents[d], label_field()).empty()) return true;
    }
    if (settings_.label)
      throw UsageError("no document has the field " + quote(*settings_.label) + " that ‹label› names");
    return false;
  }

  MeasureList chosen_measures() {
    const bool is_labelled = has_labels();
    if (!settings_.measures.empty()) return MeasureList::named(settings_.measures, has_order(), reference_.has_value());
    if (!has_order())
      report_.notes.emplace_back(
          "the documents are bags of words, so the measures that need an order of words are left out");
    return MeasureList::usual(has_order(), is_labelled);
  }

  void check_options(const MeasureList& measures) {
    using enum MeasureGroup;
    measures.check_effect(settings_.reference.has_value(), "‹reference›",
                          {kWindows, kDocuments, kTopLen, kFoCon, kVariance, kPairs, kSegments});
    measures.check_effect(settings_.held_out.has_value(), "‹held_out›", {kHeldOut});
    measures.check_effect(settings_.label.has_value(), "‹label›", {kLabels});
    measures.check_effect(settings_.runs.value_or(0) > 0, "‹runs›", {held_out_ ? kStability : kHeldOut, kStability});
    measures.check_effect(settings_.details);
    if (measures.uses({kLabels}) && model_.dictionary.tokens().find_modality(label_field())) {
      report_.notes.push_back("the model was trained on " + quote(label_field()) +
                              ", so its agreement with it is flattered");
    }
  }

  void note_doubtful_documents() {
    if (!is_for_current_documents(snapshot_, part_)) {
      report_.notes.emplace_back(
          "this model was made for documents that have since been replaced, and is scored on the new ones");
    }
    if (!held_out_) return;
    const Texts own(all_, corpus_.vocabulary, model_.dictionary, corpus_.description.analyzer.prose);
    if (const std::size_t seen = held_out_->texts().count_also_in(own); seen > 0) {
      report_.notes.push_back(
          fmt::format("the workspace's own documents include {} of the {} held out, so the perplexity is flattered",
                      seen, held_out_->texts().size()));
    }
  }

  /// Trains the same recipe on other documents. A model from another tool has none, so the default one stands in.
  void resample(const MeasureList& measures) {
    const int runs = settings_.runs.value_or(3);
    const bool wants_perplexity = measures.uses({MeasureGroup::kHeldOut}) && !held_out_ && !info_.source;
    if (runs == 0 || corpus_.documents.size() < 5 || !(wants_perplexity || measures.uses({MeasureGroup::kStability})))
      return;
    TrainSettings recipe = info_.source ? TrainSettings() : info_.settings;
    recipe.topics.clear();
    for (const Level& level : std::span(model_.levels).first(level_ + 1)) {
      recipe.topics.push_back(static_cast<int>(subject_count(level.topics)));
    }
    if (!info_.source && (info_.edited || level_ + 1 < model_.levels.size()))
      recipe.topics = info_.settings.topics;  // its regularisers may name them
    const SparseMatrix pairs = given_cooccurrences(snapshot_, corpus_, model_.dictionary);
    const Corpus documents = WeighedCorpus::resume(corpus_, model_.dictionary, /*appended=*/0, quiet_).documents;
    for (int run = 0; run < runs; ++run) {
      context_.report("Training again", ratio(run, runs));
      ScoringTrainer scoring_trainer(
          {documents, corpus_.vocabulary, corpus_.description.analyzer, model_.dictionary, pairs},
          Division::of(documents, 0.2, info_.settings.seed, run), recipe, quiet_);
      ++recipe.seed;
      const Model model = scoring_trainer.train(recipe);
      runs_.push_back(subject_words(model.levels[level_], model.dictionary.rows(0), settings_.details.top_words));
      if (!wants_perplexity) continue;
      Scorer scorer(scoring_trainer.evidence(model, model.levels[level_]), settings_.details, quiet_);
      if (const auto value = scorer["holdout_perplexity"].value) perplexities_.push_back(*value);
    }
    std::string subject = wants_perplexity ? "held-out perplexity comes" : "stability comes";
    if (wants_perplexity && measures.uses({MeasureGroup::kStability}))
      subject = "stability and held-out perplexity come";
    report_.notes.push_back(fmt::format("{} from {} of {} on four fifths of the {}", subject, count_of(runs, "run"),
                                        info_.source ? "the default recipe" : "the model's settings",
                                        numbers_.size() < all_.size() ? "sample" : "documents"));
    if (info_.edited) report_.notes.back() += ", without the edits";
    note_lost_regularizer(info_, "the models of these runs", report_.notes);
  }

  Score score_of(const std::string& name, Scorer& scorer) const {
    if (name != "holdout_perplexity") return scorer[name];
    if (!perplexities_.empty()) return {mean_of(perplexities_)};
    Score score = scorer[name];
    if (!held_out_) score.why_undefined += "; name them with ‹held_out›";
    return score;
  }

  Snapshot snapshot_;
  const ScoreSettings& settings_;
  const Context& context_;
  Context quiet_;
  const Part& part_;
  ModelInfo info_;
  Model model_;
  std::size_t level_;
  StoredCorpus corpus_;  // with the documents that are judged
  Corpus all_;
  std::vector<std::size_t> numbers_;  // of those, among all
  Texts texts_;
  std::optional<OutsideTexts> reference_;
  std::optional<OutsideTexts> held_out_;
  std::vector<TopWordLists> runs_;
  std::vector<double> perplexities_;
  ScoreReport report_;
};

}  // namespace

ScoreReport score(const std::filesystem::path& root, const ScoreSettings& settings, const Context& context) {
  return Scoring(Snapshot::read(root), settings, context).report();
}

struct ScoreOperation {
  static constexpr bool kIsHeavy = true;

  ScoreSettings settings;
  PlotOptions plots;

  void declare(OptionTable& add) {
    const auto add_measures = [&](const Argument& given) {
      for (const Argument& item : given.items()) {
        const std::string names = item.text();
        for (const std::string_view name : split(names, ", ")) settings.measures.emplace_back(name);
      }
    };
    add.add("measures", "These measures, or all; a wrong name lists them",
            {.flag = "--measure", .label = "NAME[,NAME...]", .usual = "the report card's"}, add_measures)
        .is_list = true;
    declare_level(add, settings.level);
    add("of", settings.version, "A version, such as 2, or a trial, such as trial-12",
        {.label = "MODEL", .usual = "the current model"});
    add("reference", settings.reference, "Measure coherence on these documents, or this workspace", kFile);
    add("held_out", settings.held_out, "Measure perplexity on these unseen documents", kFile);
    add("label", settings.label, "Compare the topics with this field", {.label = "FIELD", .usual = "label"});
    add("runs", settings.runs, "Times to train again, for stability and held-out perplexity; 0 is quickest",
        {.usual = "3"});

    MeasureSettings& details = settings.details;
    add("top", details.top_words, "Top words of a topic", {.least = 2, .most = 1000});
    add("counting", details.counting, "How repeated words in a window count; gensim undercounts them");
    add("window", details.window, "Words in a window", {.usual = "10, and 110 for c_v", .least = 2, .most = 1000});
    add("topic_priors", details.topic_priors, "Intra-text measures: let larger topics claim more words");
    add("segment_gap", details.segment_gap, "Foreign words that end a segment", {.least = 2, .most = 1000});
    add("segment_ptw", details.segments_by_topic, "Segment measures: relate words to topics by p(t|w), not p(w|t)");
    add("segment_specificity", details.specificity,
        "Segment measures: what to take off of the other topics' relatedness");
    declare_completion(add, details.completion);
    plots.declare(add);
  }

  [[nodiscard]] ScoreReport run(const Call& call) const {
    return plots.around([&] { return score(call.root, settings, call.context); });
  }
};

Operation score_operation() {
  return operation<ScoreOperation>("Judge the model and each of its topics",
                                   "topicsmith score news\n"
                                   "topicsmith score news --measure npmi,c_v --reference wikipedia.jsonl");
}

}  // namespace topicsmith
