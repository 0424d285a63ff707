#include "topicsmith/workspace/score.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/labels.h"
#include "topicsmith/workspace/outside_texts.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

class ReportCard {
 public:
  ReportCard(Snapshot snapshot, const ScoreSettings& settings, const Context& context)
      : snapshot_(std::move(snapshot)),
        settings_(settings),
        context_(context),
        quiet_(context.silent()),
        part_(find_model(snapshot_, settings.version)),
        info_(model_info(snapshot_, settings.version)),
        model_(load_model(snapshot_, settings.version)),
        level_(level_index(model_, settings.level)),
        corpus_(StoredCorpus::load(snapshot_)),
        texts_(corpus_.documents, corpus_.vocabulary, model_.dictionary.rows_of(corpus_.vocabulary),
               model_.dictionary.rows(0).size(), corpus_.description.analyzer.prose) {
    if (settings.reference) reference_.emplace(*settings.reference, corpus_.description, model_.dictionary, context);
    if (settings.held_out) held_out_.emplace(*settings.held_out, corpus_.description, model_.dictionary, context);
  }

  ScoreReport fill() {
    const Level& level = model_.levels[level_];
    const std::vector<std::string> names = chosen_measures();
    check_options(names);
    note_doubtful_documents();
    resample(names);
    // Only the measures of θ need the counts.
    const Corpus none({});
    const bool needs_counts =
        uses(names, {MeasureGroup::kFit, MeasureGroup::kClusters, MeasureGroup::kLabels, MeasureGroup::kSpectrum});
    const Collection collection(needs_counts ? corpus_.documents : none, corpus_.vocabulary, model_.dictionary, quiet_,
                                {.cached_bytes = 0});
    Scorer scorer({model_, level, collection, texts_, reference_ ? &reference_->texts() : nullptr,
                   held_out_ ? &held_out_->texts() : nullptr, label_reader(corpus_, corpus_.documents, label_field()),
                   runs_, info_.settings.regularizers.size()},
                  settings_.details, quiet_);

    report_.model = settings_.version.value_or(std::to_string(info_.version));
    report_.level = static_cast<int>(level_ + 1);
    report_.counting = settings_.details.counting == Counting::kExact ? "exact" : "gensim";
    report_.top_words = settings_.details.top_words;
    for (const Topic& topic : level.topics) {
      if (!topic.background) report_.topics.push_back({topic.id, topic.name, topic.dead});
    }
    for (const std::string& name : names) {
      context_.report("Scoring", ratio(report_.measures.size(), names.size()));
      add(name, name == "holdout_perplexity" && !perplexities_.empty() ? Score{mean_of(perplexities_)} : scorer[name]);
    }
    for (const auto& [topic, label] : scorer.commonest_labels()) report_.topics[topic].label = label;
    std::vector<std::string> unseen;
    for (const TokenId word : scorer.unseen_top_words()) unseen.push_back(model_.dictionary.tokens()[word].form);
    if (!unseen.empty()) {
      report_.notes.push_back(fmt::format("coherences leave out {} that the documents lack, such as {}",
                                          count_of(unseen.size(), "top word"),
                                          join(std::span(unseen).first(std::min<std::size_t>(5, unseen.size())))));
    }
    return std::move(report_);
  }

 private:
  static bool uses(std::span<const std::string> names, std::initializer_list<MeasureGroup> groups) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return std::ranges::count(groups, find_measure(name).group) > 0; });
  }

  [[nodiscard]] std::string label_field() const { return settings_.label.value_or("label"); }
  [[nodiscard]] bool has_order() const { return (reference_ ? reference_->texts() : texts_).has_order(); }

  [[nodiscard]] bool has_labels() const {
    for (std::size_t d = 0; d < corpus_.documents.size() && (settings_.label || d < 1000); ++d) {
      if (!field_values(corpus_, corpus_.documents[d], label_field()).empty()) return true;
    }
    if (settings_.label)
      throw UsageError("no document has the field " + quote(*settings_.label) + " that --label names");
    return false;
  }

  std::vector<std::string> chosen_measures() {
    std::vector<std::string> names;
    const bool is_labelled = has_labels();
    for (const std::string& name : settings_.measures) {
      if (name == "all") {
        for (const Measure& measure : all_measures()) names.emplace_back(measure.name);
        continue;
      }
      const Measure& measure = find_measure(name);
      if (needs_word_order(measure) && !has_order()) {
        throw Error(
            fmt::format("{} needs the words in their order, and these documents are bags of words. {}; document_npmi "
                        "needs no order",
                        measure.name,
                        reference_ ? "Give --reference the texts themselves"
                                   : "Import the texts themselves, or name them with --reference"));
      }
      names.emplace_back(name.find('@') == std::string::npos ? measure.name : name);
    }
    if (!names.empty()) return names;
    for (const std::string_view name : split(has_order() ? "npmi c_v toplen" : "document_npmi ppmi"))
      names.emplace_back(name);
    for (const std::string_view name :
         split("stability holdout_perplexity diversity lift kernel_purity phi_sparsity theta_sparsity"))
      names.emplace_back(name);
    if (is_labelled) names.insert(names.end(), {"nmi", "label_purity"});
    if (!has_order())
      report_.notes.emplace_back(
          "the documents are bags of words, so the measures that need an order of words are left out");
    return names;
  }

  void check_options(std::span<const std::string> names) {
    using enum MeasureGroup;
    const auto check = [&](bool given, std::string_view option, std::initializer_list<MeasureGroup> groups) {
      if (given && !uses(names, groups))
        throw UsageError(fmt::format("{} has no effect on these measures: {}", option, join(names)));
    };
    const MeasureSettings& details = settings_.details;
    const MeasureSettings usual;
    check(settings_.reference.has_value(), "--reference",
          {kWindows, kDocuments, kTopLen, kFoCon, kVariance, kPairs, kSegments});
    check(settings_.held_out.has_value(), "--held-out", {kHeldOut});
    check(settings_.label.has_value(), "--label", {kLabels});
    check(settings_.runs.value_or(0) > 0, "--runs", {held_out_ ? kStability : kHeldOut, kStability});
    check(details.counting != usual.counting, "--counting", {kWindows});
    check(details.top_words != usual.top_words &&
              std::ranges::none_of(names, [](const std::string& name) { return name == "diversity"; }),
          "--top", {kWindows, kDocuments, kStability});
    check(details.window.has_value(), "--window", {kWindows, kVariance, kPairs, kSegments});
    check(details.topic_priors, "--topic-priors", {kTopLen, kFoCon, kVariance, kPairs});
    check(details.segments_by_topic || details.segment_gap != usual.segment_gap ||
              details.specificity != usual.specificity,
          "a --segment option", {kSegments});
    check(!details.completion, "--whole-documents", {kHeldOut});
    if (uses(names, {kLabels}) && model_.dictionary.tokens().find_modality(label_field())) {
      report_.notes.push_back("the model was trained on " + quote(label_field()) +
                              ", so its agreement with it is flattered");
    }
  }

  void note_doubtful_documents() {
    if (!is_for_current_documents(snapshot_, part_)) {
      report_.notes.emplace_back(
          "this model was made for documents that have since been replaced, and is scored on the new ones");
    }
    if (const std::size_t seen = held_out_ ? held_out_->texts().count_also_in(texts_) : 0; seen > 0) {
      report_.notes.push_back(
          fmt::format("the workspace's own documents include {} of the {} held out, so the perplexity is flattered",
                      seen, held_out_->texts().size()));
    }
  }

  /// Trains the same recipe on other documents. A model from another tool has none, so the default one stands in.
  void resample(std::span<const std::string> names) {
    const int runs = settings_.runs.value_or(3);
    const bool wants_perplexity = uses(names, {MeasureGroup::kHeldOut}) && !held_out_ && !info_.source;
    if (runs == 0 || corpus_.documents.size() < 5 || !(wants_perplexity || uses(names, {MeasureGroup::kStability})))
      return;
    TrainSettings recipe = info_.source ? TrainSettings() : info_.settings;
    recipe.topics.clear();
    for (const Level& level : std::span(model_.levels).first(level_ + 1)) {
      recipe.topics.push_back(static_cast<int>(subject_count(level.topics)));
    }
    if (!info_.source && (info_.edited || level_ + 1 < model_.levels.size()))
      recipe.topics = info_.settings.topics;  // its regularisers may name them
    const SparseMatrix pairs = given_cooccurrences(snapshot_, corpus_, model_.dictionary);
    for (int run = 0; run < runs; ++run) {
      context_.report("Training again", ratio(run, runs));
      ScoringTrainer scoring_trainer(
          {corpus_.documents, corpus_.vocabulary, corpus_.description.analyzer, model_.dictionary, pairs},
          Division::of(corpus_.documents, 0.2, info_.settings.seed, run), recipe, quiet_);
      ++recipe.seed;
      const Model model = scoring_trainer.train(recipe);
      runs_.push_back(subject_words(model.levels[level_], model.dictionary.rows(0), settings_.details.top_words));
      if (!wants_perplexity) continue;
      if (const auto value = Scorer(scoring_trainer.evidence(model, model.levels[level_]), settings_.details,
                                    quiet_)["holdout_perplexity"]
                                 .value)
        perplexities_.push_back(*value);
    }
    std::string subject = wants_perplexity ? "held-out perplexity comes" : "stability comes";
    if (wants_perplexity && uses(names, {MeasureGroup::kStability})) subject = "stability and held-out perplexity come";
    report_.notes.push_back(fmt::format("{} from {} of {} on four fifths of the documents", subject,
                                        count_of(runs, "run"),
                                        info_.source ? "the default recipe" : "the model's settings"));
    if (info_.edited) report_.notes.back() += ", without the edits";
  }

  void add(const std::string& name, const Score& found) {
    constexpr std::array kBetter{"higher", "lower", "neither"};  // in the order of Direction
    const Measure& measure = find_measure(name);
    if (!report_.scores.emplace(name, found.value).second) return;
    report_.measures.push_back(
        {name, found.value, kBetter.at(static_cast<std::size_t>(measure.direction)), std::string(measure.meaning)});
    if (!found.value)
      report_.measures.back().undefined =
          found.why_undefined +
          (measure.group == MeasureGroup::kHeldOut && !held_out_ ? "; name them with --held-out" : "");
    for (std::size_t t = 0; t < report_.topics.size() && !found.by_topic.empty(); ++t)
      report_.topics[t].scores[name] = found.by_topic[t];
  }

  Snapshot snapshot_;
  const ScoreSettings& settings_;
  const Context& context_;
  Context quiet_;
  const Part& part_;
  ModelInfo info_;
  Model model_;
  std::size_t level_;
  StoredCorpus corpus_;
  Texts texts_;
  std::optional<OutsideTexts> reference_;
  std::optional<OutsideTexts> held_out_;
  std::vector<TopWordLists> runs_;
  std::vector<double> perplexities_;
  ScoreReport report_;
};

}  // namespace

ScoreReport score(const std::filesystem::path& root, const ScoreSettings& settings, const Context& context) {
  return score(Snapshot::read(root), settings, context);
}

ScoreReport score(const Snapshot& snapshot, const ScoreSettings& settings, const Context& context) {
  return ReportCard(snapshot, settings, context).fill();
}

CountReport count(const std::filesystem::path& root, const CountSettings& settings, const Context& context) {
  settings.model.validate();
  const Snapshot snapshot = Snapshot::read(root);
  const StoredCorpus corpus = StoredCorpus::load(snapshot);
  return count_topics(StoredTrainingCorpus(snapshot, corpus, settings.model).training_corpus(), settings, context);
}

}  // namespace topicsmith
