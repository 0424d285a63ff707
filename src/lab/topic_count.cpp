#include "topicsmith/lab/topic_count.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::string_view kCriteria =
    "holdout_perplexity aic bic mdl renyi_0.5 renyi_1 renyi_2 shannon aic_sparse bic_sparse mdl_sparse perplexity "
    "d_spectral uniform_divergence d_avg_l2 d_cls_l2 d_avg_cos d_cls_cos d_avg_h d_cls_h d_avg_js d_cls_js "
    "calinski_harabasz silhouette lift npmi document_npmi segment_length phi_sparsity theta_sparsity kernel_size "
    "kernel_purity kernel_contrast";

class Counter {
 public:
  Counter(const TrainingCorpus& training_corpus, const CountSettings& settings, const std::vector<int>& grid,
          const Context& context)
      : training_corpus_(training_corpus),
        settings_(settings),
        grid_(grid),
        context_(context),
        quiet_(context.silent()),
        work_(std::accumulate(grid_.begin(), grid_.end(), 0.0) * (settings.restarts + settings.subsamples)) {}

  CountReport run() {
    for (int restart = 0; restart < settings_.restarts; ++restart) run_restart(restart);
    CountReport report;
    for (const std::string_view name : split(kCriteria)) {
      report.criteria.push_back(judge_criterion(std::string(name), find_measure(name).direction, grid_, curves_[name]));
    }
    report.criteria.push_back(judge_criterion("rpc", Direction::kLower, grid_, perplexity_changes()));
    if (settings_.subsamples > 0)
      report.criteria.push_back(judge_criterion("instability", Direction::kLower, grid_, {instability()}));
    report.recommendation = recommend(grid_, report.criteria);
    if (!settings_.renormalize) return report;
    std::vector<int> counts(grid_.back() - 1);
    std::iota(counts.begin(), counts.end(), 2);
    report.renormalization = judge_criterion("renormalization", Direction::kLower, counts, merged_);
    return report;
  }

 private:
  /// From the largest, whose start serves the others.
  void for_each_model(ScoringTrainer& scoring_trainer, std::uint64_t seed,
                      FunctionRef<void(std::size_t, const Model&)> visit) {
    TrainSettings settings = settings_.model;
    settings.seed = seed;
    settings.dense = true;  // a change of algorithm within the grid would bend the curves
    for (std::size_t i = grid_.size(); i-- > 0;) {
      context_.report("Training models", done_ / work_);
      settings.topics = {grid_[i]};
      visit(i, scoring_trainer.train(settings));
      done_ += grid_[i];
    }
  }

  void run_restart(int restart) {
    const std::uint64_t seed = settings_.model.seed + static_cast<std::uint64_t>(restart);
    ScoringTrainer scoring_trainer(training_corpus_,
                                   Division::of(training_corpus_.corpus, 0.2, settings_.model.seed, restart),
                                   settings_.model, quiet_);
    for (const std::string_view name : split(kCriteria)) curves_[name].emplace_back(grid_.size());
    for_each_model(scoring_trainer, seed, [&](std::size_t i, const Model& model) {
      const Level& level = model.levels[0];
      Evidence evidence = scoring_trainer.evidence(model, level);
      evidence.regularizers = settings_.model.regularizers.size();
      Scorer scorer(evidence, {.kernel_threshold = 0.3, .completion = settings_.completion}, quiet_);
      for (auto& [name, curves] : curves_) curves.back()[i] = scorer[name].value;
      if (!settings_.renormalize || i + 1 < grid_.size()) return;
      const Matrix<float> subjects = subjects_by_words(level, model.dictionary.rows(0).size());
      std::vector<double> masses;
      for (const std::size_t t : live_subject_places(level)) masses.push_back(level.topics[t].mass);
      merged_.emplace_back(renormalize(subjects, masses, *settings_.renormalize, seed, quiet_))
          .resize(grid_.back() - 1);
    });
  }

  /// Zhao's rate of change of the held-out perplexity.
  std::vector<Curve> perplexity_changes() {
    std::vector<Curve> changes;
    for (const Curve& curve : curves_["holdout_perplexity"]) {
      Curve& change = changes.emplace_back(grid_.size());
      for (std::size_t i = 1; i < grid_.size(); ++i) {
        if (curve[i] && curve[i - 1]) change[i] = std::abs(*curve[i] - *curve[i - 1]) / (grid_[i] - grid_[i - 1]);
      }
    }
    return changes;
  }

  /// The mean distance between the matched topics of models that saw different halves of the documents.
  Curve instability() {
    std::vector<std::vector<TopWordLists>> earlier(grid_.size());
    std::vector<std::vector<double>> distances(grid_.size());
    for (int draw = 0; draw < settings_.subsamples; ++draw) {
      ScoringTrainer scoring_trainer(training_corpus_,
                                     Division::of(training_corpus_.corpus, 0.5, settings_.model.seed + 1000 + draw),
                                     settings_.model, quiet_);
      for_each_model(scoring_trainer, settings_.model.seed, [&](std::size_t i, const Model& model) {
        TopWordLists words = subject_words(model.levels[0], model.dictionary.rows(0), 1000);
        for (const TopWordLists& other : earlier[i]) {
          const Matrix<double> costs = jaccard_distances(words, other);
          const auto matched = best_matching(costs);
          for (std::size_t t = 0; t < matched.size(); ++t)
            distances[i].push_back(matched[t] ? costs[t][*matched[t]] : 1);
        }
        earlier[i].push_back(std::move(words));
      });
    }
    Curve curve;
    for (const std::vector<double>& all : distances) curve.emplace_back(mean_of(all));
    return curve;
  }

  const TrainingCorpus& training_corpus_;
  const CountSettings& settings_;
  const std::vector<int>& grid_;
  const Context& context_;
  Context quiet_;
  double work_;
  double done_ = 0;
  std::map<std::string_view, std::vector<Curve>> curves_;
  std::vector<Curve> merged_;
};

/// One count is widened to its neighbours, as the criteria's is.
Recommendation suggested_range(const CountAdvice& advice) {
  if (advice.weak) return {std::nullopt, advice.summary};
  std::array range{advice.suggestions.front().topics, advice.suggestions.back().topics};
  if (range[0] == range[1]) {
    const auto place = std::ranges::find(advice.grid, range[0]);
    range = {*std::ranges::prev(place, 1, advice.grid.begin()), *std::ranges::next(place, 1, advice.grid.end() - 1)};
  }
  return {range, advice.summary};
}

}  // namespace

std::vector<int> parse_grid(std::string_view text) {
  const bool is_range = text.find(':') != std::string_view::npos;
  std::vector<int> numbers;
  for (const std::string_view piece : split(text, is_range ? ":" : ",")) {
    numbers.push_back(static_cast<int>(std::min<std::uint64_t>(parse_count(trim(piece)).value_or(0), kMaxTopics + 1)));
  }
  if (is_range && numbers.size() == 2) numbers.push_back(1);
  const auto is_bad = [](int number) { return number < 1 || number > kMaxTopics; };
  std::vector<int> grid = is_range ? std::vector<int>() : numbers;
  if (is_range && numbers.size() == 3 && std::ranges::none_of(numbers, is_bad)) {
    for (int count = numbers[0]; count <= numbers[1]; count += numbers[2]) grid.push_back(count);
  }
  if (grid.size() < 2 || std::ranges::any_of(grid, is_bad) ||
      std::ranges::adjacent_find(grid, std::greater_equal()) != grid.end()) {
    throw UsageError("‹topics› takes a grid such as 5:100:5 or 5,10,20,40, of rising counts up to 10,000, not " +
                     quote(text));
  }
  return grid;
}

CountReport count_topics(const TrainingCorpus& training_corpus, const CountSettings& settings, const Context& context) {
  if (settings.restarts < 1) throw UsageError("‹restarts› must be at least 1");
  if (settings.subsamples == 1) throw UsageError("‹stability› needs 2 subsamples or more");
  CountAdvice advice = advise_on_count(training_corpus, settings.grid, settings.model, context);
  CountReport report = settings.all ? Counter(training_corpus, settings, advice.grid, context).run()
                                    : CountReport{.recommendation = suggested_range(advice)};
  report.topics = advice.grid;
  report.vocabulary = training_corpus.dictionary.rows(0).size();
  report.advice = std::move(advice);
  return report;
}

}  // namespace topicsmith
