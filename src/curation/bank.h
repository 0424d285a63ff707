#pragma once

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/curation/likeness.h"

namespace topicsmith {

/// A topic of the bank.
struct Deposit : Draft {
  std::size_t recurred = 0;  // models that had the same topic
  std::size_t models = 0;    // that it was compared with
};

/// Good, distinct topics from many models (TopicBank; Alekseev and others, 2021).
struct Bank {
  std::vector<Deposit> topics;
  std::uint64_t last_id = 0;
  std::uint64_t models = 0;  // trained so far

  [[nodiscard]] Drafts drafts() const { return {topics.begin(), topics.end()}; }
};

/// ψ_ta = p(t|a), as bank topics × the model's: each bank topic is read as a document, against the model's frozen Φ.
Matrix<float> fold_in(std::span<const Draft> parents, std::span<const Draft> children, const Dictionary& dictionary,
                      const Context& context);

/// Takes one model's topics by the parent–child rules, all at once. Those that scored `threshold` or more are good.
/// Returns whether the bank changed.
bool deposit(Bank& bank, std::span<const Draft> model, double threshold, const Dictionary& dictionary,
             const Context& context);

struct BankSettings {
  std::size_t subjects = 20;  // of each model
  std::size_t backgrounds = 0;
  int most_models = 50;
  bool stops_early = true;
  Cut good{0.5, true};     // a percentile is of the first few models' topics
  bool per_model = false;  // or else of each model's own
  TopicMeasure judged_by;

  void train_exactly(std::optional<int> models) {
    most_models = models.value_or(most_models);
    stops_early = !models;
  }
};

/// Throws a UsageError unless models with these settings can fill a bank.
TrainSettings checked_for_bank(TrainSettings settings);

struct BankStep {
  std::size_t topics = 0;
  std::optional<double> perplexity;
};

struct BankGrowth {
  std::vector<BankStep> steps;  // after each model
  std::optional<double> threshold;
  bool settled = false;
};

/// Trains base models until five in a row add no topic and improve the bank's perplexity by under 1%.
BankGrowth grow_bank(Bank& bank, const LevelTrainer& level_trainer, const BankSettings& settings);

/// Of the documents, with Φ frozen to the bank's topics and perhaps one free background topic.
std::optional<double> bank_perplexity(const Bank& bank, const LevelTrainer& level_trainer, bool with_background);

/// The documents or the measure may have changed since the topics came in.
void score_bank(Bank& bank, const LevelTrainer& level_trainer, const TopicMeasure& judged_by);

/// Adds those of another bank's topics that it lacks.
void take_new_topics(Bank& bank, const Bank& offered, const Dictionary& dictionary);

/// Puts the topics that recurred most first, names the new ones, and gives them all as a level.
Level arrange_bank(Bank& bank, const Dictionary& dictionary);

/// Trains and names a level whose first topics start as the bank's, or with `keep` stay exactly the bank's.
TrainedLevel train_from(const Bank& bank, const LevelTrainer& level_trainer, bool keep);

}  // namespace topicsmith
