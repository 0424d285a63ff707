#include "topicsmith/workspace/banking.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

TrainSettings checked_for_bank(TrainSettings settings) {
  settings.validate();
  if (settings.topics.size() > 1 || !settings.seeded_topics.empty())
    throw UsageError("a bank's models have one level and no seed words");
  if (settings.start >= StartKind::kAnchor)
    throw UsageError("a bank's models must start differently each time, so --start is spectral or random");
  return settings;
}

/// What a command that trains for the bank works with.
struct BankChange {
  BankChange(const std::filesystem::path& root, TrainSettings model, const Context& context)
      : settings(std::move(model)),
        change(root, false),
        corpus(StoredCorpus::load(change.state())),
        scoring_trainer(StoredTrainingCorpus(change.state(), corpus, checked_for_bank(settings)).training_corpus(),
                        std::nullopt, settings, context),
        level_trainer(scoring_trainer, settings, 0, nullptr, context) {}

  [[nodiscard]] LevelPlan plan() const {
    return plan_levels(settings, scoring_trainer.dictionary(), {corpus.documents.size()}).front();
  }

  /// The documents or the measure may have changed since the topics came in.
  void score(Bank& bank, const TopicMeasure& judged_by) const {
    if (bank.topics.empty()) return;
    Drafts topics = bank.drafts();
    topics.push_back({{.id = "bg1", .background = true}});
    for (std::size_t w = 0; w < scoring_trainer.dictionary().size(); ++w)
      topics.back().phi.push_back(static_cast<float>(scoring_trainer.dictionary().frequency(w)));
    level_trainer.score(level_of(topics, scoring_trainer.dictionary().size()), judged_by, topics);
    for (std::size_t t = 0; t < bank.topics.size(); ++t) bank.topics[t].score = topics[t].score;
  }

  BankReport commit(Bank bank, BankReport report) {
    std::ranges::stable_sort(bank.topics, std::greater(), [](const Deposit& topic) {
      return std::pair(ratio(topic.recurred, topic.models), topic.score);
    });
    report.perplexity = bank_perplexity(bank, level_trainer, false);
    report.perplexity_with_background = bank_perplexity(bank, level_trainer, true);
    report.models = bank.models;
    report.last_id = bank.last_id;
    if (!bank.topics.empty()) {
      Level level = level_of(bank.drafts(), scoring_trainer.dictionary().size());
      TopicNamer namer(scoring_trainer.dictionary());
      for (const Topic& topic : level.topics) namer.reserve(topic.name);
      namer.name_topics(level);
      for (std::size_t t = 0; t < bank.topics.size(); ++t) {
        const Deposit& topic = bank.topics[t];
        report.topics.push_back({topic.id, level.topics[t].name, topic.score, topic.recurred, topic.models,
                                 top_words(topic, scoring_trainer.dictionary())});
      }
      report.part = store_topics(change, scoring_trainer.blank_model(), drafts_of(level));
    }
    const std::vector<std::string> notes = std::exchange(report.notes, {});
    change.add_records(kBankPart, report);
    change.commit("bank", level_trainer.context(), count_of(report.topics.size(), "topic"));
    report.notes = notes;
    return report;
  }

  TrainSettings settings;
  Change change;
  StoredCorpus corpus;
  ScoringTrainer scoring_trainer;
  LevelTrainer level_trainer;
};

}  // namespace

BankReport grow_bank(const std::filesystem::path& root, GrowBankSettings settings, const Context& context) {
  BankSettings& rules = settings.bank;
  if (rules.most_models < 1 || rules.most_models > 10'000) throw UsageError("--models must be from 1 to 10000");
  if (rules.per_model && !rules.good.is_percentile)
    throw UsageError("--per-model goes with a percentile, such as --good 90%");
  BankChange room(root, std::move(settings.model), context);
  if (room.settings.topics.empty()) {
    const std::optional<ModelInfo> current = describe(room.change.state()).model;
    room.settings.topics = {current ? current->levels.back().topics : 20};
  }
  const LevelPlan plan = room.plan();
  rules.subjects = plan.subjects;
  rules.backgrounds = plan.topics.size() - plan.subjects;
  BankReport report{.measure = rules.judged_by.own ? "own" : rules.judged_by.measure};
  Bank bank = settings.fresh ? Bank() : load_bank(room.change.state(), room.scoring_trainer.dictionary(), report.notes);
  room.score(bank, rules.judged_by);
  report.growth = grow_bank(bank, room.level_trainer, rules);
  return room.commit(std::move(bank), std::move(report));
}

BankReport describe_bank(const std::filesystem::path& root) { return stored_bank(Snapshot::read(root)); }

BankReport take_bank(const std::filesystem::path& root, const std::filesystem::path& other, const Context& context) {
  const Snapshot source = Snapshot::read(other);
  (void)stored_bank(source);
  BankChange room(root, {}, context);
  BankReport report{.measure = TopicMeasure().measure};
  Bank bank = load_bank(room.change.state(), room.scoring_trainer.dictionary(), report.notes);
  const Bank offered = load_bank(source, room.scoring_trainer.dictionary(), report.notes);
  if (offered.topics.empty()) throw Error("these documents lack the words of every topic of that bank");
  const Matrix<double> distances = kernel_distances(offered.drafts(), bank.drafts(), room.level_trainer.words());
  for (std::size_t t = 0; t < offered.topics.size(); ++t) {
    if (std::ranges::any_of(distances[t], [](double distance) { return distance < kSameTopic; })) continue;
    bank.topics.emplace_back(offered.topics[t]).id = fmt::format("b{}", ++bank.last_id);
  }
  room.score(bank, {});
  return room.commit(std::move(bank), std::move(report));
}

BankComparison score_at_bank(const std::filesystem::path& root, const std::optional<std::string>& model,
                             std::optional<int> level) {
  const Snapshot snapshot = Snapshot::read(root);
  const BankReport stored = stored_bank(snapshot);
  if (stored.topics.empty()) throw Error("the bank is empty");
  const Model banked = load_model_as_stored(snapshot, snapshot.part(stored.part));
  const Model scored = model ? load_model_or_workspace(snapshot, *model) : load_model(snapshot);
  const TopicTranslator translate(scored.dictionary, banked.dictionary);
  Drafts topics;
  for (const Draft& topic : drafts_of(scored.levels[level_index(scored, level)])) {
    if (!topic.background) topics.push_back(translate(topic).value_or(Draft{static_cast<const Topic&>(topic)}));
  }
  const Matrix<double> distances =
      kernel_distances(topics, drafts_of(banked.levels.front()), banked.dictionary.rows(0).size());
  BankComparison comparison{score_at_bank(distances)};
  for (std::size_t a = 0; a < stored.topics.size(); ++a) {
    const std::size_t t = std::ranges::min(std::views::iota(std::size_t{0}, topics.size()), {},
                                           [&](std::size_t row) { return distances[row][a]; });
    comparison.matches.push_back(
        {stored.topics[a].id, stored.topics[a].name, topics[t].id, topics[t].name, distances[t][a]});
  }
  return comparison;
}

WorkspaceInfo train_from_bank(const std::filesystem::path& root, TrainSettings settings, bool keep,
                              const Context& context) {
  BankChange room(root, std::move(settings), context);
  (void)stored_bank(room.change.state());
  std::vector<std::string> notes;
  const Bank bank = load_bank(room.change.state(), room.scoring_trainer.dictionary(), notes);
  if (bank.topics.empty()) throw Error("the bank has no topic to start from");
  if (room.settings.topics.empty()) room.settings.topics = {static_cast<int>(bank.topics.size())};
  const LevelPlan usual = room.plan();
  Drafts topics;
  for (const Topic& topic : usual.topics) topics.push_back({topic});
  for (std::size_t t = 0; t < std::min(usual.subjects, bank.topics.size()); ++t) {
    topics[t].phi = bank.topics[t].phi;
    topics[t].frozen = keep;
  }
  const TrainedLevel trained = room.level_trainer.train(room.level_trainer.plan(topics, 0), topics, "Training");
  Model model = room.scoring_trainer.blank_model();
  TopicNamer(model.dictionary).name_topics(model.levels.emplace_back(trained.level));
  model_step(room.change, room.corpus, model, room.scoring_trainer.collection(),
             {.settings = room.settings, .levels = describe_training({&trained, 1}), .edited = true}, context);
  WorkspaceInfo info = describe(room.change.state());
  info.notes = std::move(notes);
  room.change.commit("bank", context, "a model from the bank");
  return info;
}

}  // namespace topicsmith
