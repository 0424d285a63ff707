#include "topicsmith/curation/bank.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

#include "topicsmith/measures/likelihood.h"
#include "topicsmith/model/naming.h"

namespace topicsmith {
namespace {

constexpr int kPatience = 5;
constexpr std::uint64_t kFirstAttempt = 1000;  // so that its models are not those of a pool
// A bank topic that the model lacks must still be folded into something, but is no parent of that.
constexpr double kUnrelated = 0.9;

struct Candidate {
  std::size_t topic;
  std::optional<std::size_t> parent;  // that it would replace
};

/// The best first.
std::vector<Candidate> candidates(std::span<const Draft> held, std::span<const Draft> model,
                                  MatrixView<const double> distances, MatrixView<const float> psi, double threshold) {
  const auto is_good = [&](std::size_t t) { return model[t].score && *model[t].score >= threshold; };
  const double least = ratio(1, std::ranges::count_if(model, &Draft::is_live_subject));
  std::vector<Candidate> found;
  std::vector<std::vector<std::size_t>> children(held.size());  // that have no other parent
  for (std::size_t t = 0; t < model.size(); ++t) {
    std::vector<std::size_t> parents;
    for (std::size_t a = 0; a < held.size(); ++a) {
      if (psi[a][t] > least && distances[t][a] < kUnrelated) parents.push_back(a);
    }
    if (parents.empty() && is_good(t)) found.push_back({t});
    if (parents.size() == 1) children[parents[0]].push_back(t);
  }
  for (std::size_t a = 0; a < held.size(); ++a) {
    if (!std::ranges::all_of(children[a], is_good) ||
        (children[a].size() == 1 && model[children[a][0]].score <= held[a].score))
      continue;
    for (const std::size_t t : children[a]) found.push_back({t, a});
  }
  std::ranges::stable_sort(found, std::greater(),
                           [&](const Candidate& candidate) { return model[candidate.topic].score; });
  return found;
}

void count_recurrences(Bank& bank, std::span<const TopWordLists> models, const Dictionary& dictionary) {
  const TopWordLists own = kernels_of(bank.drafts(), dictionary);
  for (const TopWordLists& model : models) {
    const Matrix<double> distances = jaccard_distances(own, model);
    for (std::size_t a = 0; a < own.size(); ++a) {
      ++bank.topics[a].models;
      if (std::ranges::min(distances[a]) < kSameTopic) ++bank.topics[a].recurred;
    }
  }
}

}  // namespace

Matrix<float> fold_in(std::span<const Draft> parents, std::span<const Draft> children, const Dictionary& dictionary,
                      const Context& context) {
  SparseMatrix documents;
  for (const Draft& parent : parents) {
    for (const auto [row, weight] : parent.phi.excess()) {
      if (dictionary.rows(0).contains(row)) documents.add(row, weight);
    }
    documents.end_row();
  }
  const std::vector<Topic> topics(children.begin(), children.end());
  return fit_theta({0, without_transactions(std::move(documents))}, phi_of(columns_of(children), dictionary),
                   {uniform_theta(topics), 30}, context)
      .theta;
}

bool deposit(Bank& bank, std::span<const Draft> model, double threshold, const Dictionary& dictionary,
             const Context& context) {
  const Drafts held = bank.drafts();
  const Matrix<double> distances = kernel_distances(model, held, dictionary);
  const Matrix<double> mutual = kernel_distances(model, model, dictionary);
  std::set<std::size_t> replaced;
  std::vector<std::size_t> admitted;
  for (const auto& [t, parent] :
       candidates(held, model, distances, fold_in(held, model, dictionary, context), threshold)) {
    bool is_distinct =
        std::ranges::none_of(admitted, [&, own = t](std::size_t other) { return mutual[own][other] < kSameTopic; });
    for (std::size_t a = 0; a < held.size(); ++a)
      is_distinct = is_distinct && (a == parent || distances[t][a] >= kSameTopic);
    if (!is_distinct) continue;
    admitted.push_back(t);
    Deposit added{model[t]};
    added.name.clear();
    // A better version of a topic is still that topic.
    if (parent && replaced.insert(*parent).second && distances[t][*parent] < kSameTopic) {
      added.id = held[*parent].id;
      added.recurred = bank.topics[*parent].recurred;
      added.models = bank.topics[*parent].models;
    } else {
      added.id = fmt::format("b{}", ++bank.last_id);
    }
    bank.topics.push_back(std::move(added));
  }
  for (const std::size_t a : replaced | std::views::reverse)
    bank.topics.erase(bank.topics.begin() + static_cast<std::ptrdiff_t>(a));
  return !admitted.empty();
}

TrainSettings checked_for_bank(TrainSettings settings) {
  settings.validate();
  if (settings.topics.size() > 1 || !settings.seeded_topics.empty())
    throw UsageError("a bank's models have one level and no seed words");
  if (settings.start >= StartKind::kAnchor)
    throw UsageError("a bank's models must start differently each time, so ‹start› is spectral or random");
  return settings;
}

BankGrowth grow_bank(Bank& bank, const LevelTrainer& level_trainer, const BankSettings& settings) {
  const Context quiet = level_trainer.context().silent();
  std::deque<Drafts> waiting;
  std::vector<TopWordLists> kernels;  // of every model of this run
  const auto train = [&] {
    Drafts& topics = waiting.emplace_back();
    const std::string stage = fmt::format("Model {}; the bank has {}", kernels.size() + 1, bank.topics.size());
    level_trainer.score(
        level_trainer
            .train(level_trainer.base_plan(settings.subjects, settings.backgrounds, kFirstAttempt + bank.models++),
                   topics, stage)
            .level,
        settings.judged_by, topics);
    kernels.push_back(kernels_of(topics, level_trainer.dictionary()));
  };
  BankGrowth growth;
  if (!settings.per_model) {
    std::vector<double> pool;
    while (settings.good.is_percentile && std::ssize(waiting) < std::min(kPatience, settings.most_models)) {
      train();
      std::ranges::copy(scores_of(waiting.back()), std::back_inserter(pool));
    }
    growth.threshold = settings.good.of(pool);
  }
  BankStep last{bank.topics.size(), bank_perplexity(bank, level_trainer, false)};
  for (int idle = 0; std::ssize(growth.steps) < settings.most_models && !growth.settled;) {
    if (waiting.empty()) train();
    const Drafts& model = waiting.front();
    BankStep step = last;
    if (deposit(bank, model, growth.threshold.value_or(settings.good.of(scores_of(model))), level_trainer.dictionary(),
                quiet)) {
      step = {bank.topics.size(), bank_perplexity(bank, level_trainer, false)};
    }
    waiting.pop_front();
    idle =
        step.topics == last.topics && step.perplexity.value_or(0) >= 0.99 * last.perplexity.value_or(0) ? idle + 1 : 0;
    growth.settled = settings.stops_early && idle == kPatience;
    growth.steps.push_back(last = step);
  }
  count_recurrences(bank, kernels, level_trainer.dictionary());
  return growth;
}

std::optional<double> bank_perplexity(const Bank& bank, const LevelTrainer& level_trainer, bool with_background) {
  if (bank.topics.empty()) return std::nullopt;
  const ScoringTrainer& scoring_trainer = level_trainer.scoring_trainer();
  Drafts topics = bank.drafts();
  Level level = level_of(topics, level_trainer.dictionary());
  if (with_background) {
    for (Draft& topic : topics) topic.frozen = true;
    topics.push_back({{.id = "bg1", .background = true}});
    const LevelPlan usual = level_trainer.plan(topics, 0);
    level = level_trainer
                .train({.topics = usual.topics,
                        .subjects = usual.subjects,
                        .passes = 10,
                        .doc_passes = 10,
                        .sparse = usual.sparse,
                        .inherited = usual.inherited},
                       topics, "Measuring")
                .level;
  }
  const Fit fit = fit_documents(
      scoring_trainer.collection(), scoring_trainer.blank_model(), level, [](std::size_t, std::span<const float>) {},
      level_trainer.context().silent());
  return std::exp(-ratio(fit.log_likelihood, fit.tokens));
}

void score_bank(Bank& bank, const LevelTrainer& level_trainer, const TopicMeasure& judged_by) {
  if (bank.topics.empty()) return;
  const Dictionary& dictionary = level_trainer.dictionary();
  std::vector<float> frequencies(dictionary.size());
  for (std::size_t w = 0; w < frequencies.size(); ++w) frequencies[w] = static_cast<float>(dictionary.frequency(w));
  Drafts topics = bank.drafts();
  topics.push_back({{.id = "bg1", .background = true}, PhiColumn(frequencies)});
  level_trainer.score(level_of(topics, dictionary), judged_by, topics);
  for (std::size_t t = 0; t < bank.topics.size(); ++t) bank.topics[t].score = topics[t].score;
}

void take_new_topics(Bank& bank, const Bank& offered, const Dictionary& dictionary) {
  const Matrix<double> distances = kernel_distances(offered.drafts(), bank.drafts(), dictionary);
  for (std::size_t t = 0; t < offered.topics.size(); ++t) {
    if (std::ranges::any_of(distances[t], [](double distance) { return distance < kSameTopic; })) continue;
    bank.topics.emplace_back(offered.topics[t]).id = fmt::format("b{}", ++bank.last_id);
  }
}

Level arrange_bank(Bank& bank, const Dictionary& dictionary) {
  if (bank.topics.empty()) return {};
  std::ranges::stable_sort(bank.topics, std::greater(), [](const Deposit& topic) {
    return std::pair(ratio(topic.recurred, topic.models), topic.score);
  });
  Level level = level_of(bank.drafts(), dictionary);
  TopicNamer namer(dictionary);
  for (const Topic& topic : level.topics) namer.reserve(topic.name);
  namer.name_topics(level);
  for (std::size_t t = 0; t < bank.topics.size(); ++t) bank.topics[t].name = level.topics[t].name;
  return level;
}

TrainedLevel train_from(const Bank& bank, const LevelTrainer& level_trainer, bool keep) {
  Drafts topics;
  for (const Topic& topic : level_trainer.usual_topics()) topics.push_back({topic});
  for (std::size_t t = 0; t < std::min(topics.size(), bank.topics.size()) && !topics[t].background; ++t) {
    topics[t].phi = bank.topics[t].phi;
    topics[t].frozen = keep;
  }
  TrainedLevel trained = level_trainer.train(level_trainer.plan(topics, 0), topics, "Training");
  TopicNamer(level_trainer.dictionary()).name_topics(trained.level);
  return trained;
}

}  // namespace topicsmith
