#include "topicsmith/curation/itar.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/curation/regrouping.h"
#include "topicsmith/measures/scorer.h"

namespace topicsmith {
namespace {

constexpr int kTries = 4;           // of a round, if the guard refuses it or a bad topic comes back
constexpr double kSlowPace = 0.85;  // a round that leaves more of the open topics open doubles the repulsion
constexpr double kMostUrgency = 3000;

bool is_open(const Draft& topic) { return !topic.background && topic.verdict != Verdict::kGood; }

bool must_go(const Draft& topic) {
  return !topic.background && (topic.dead || (topic.by_person && topic.verdict == Verdict::kBad));
}

/// A document pays to use an open topic, and more as they dwindle. Otherwise the last few would have to take up all
/// that the good ones leave.
void sparsify_open_topics(const Drafts& topics, LevelPlan& plan) {
  RegularizerSpec sparsing = RegularizerSpec::of(SmoothTheta{.by_length = true}, -0.4);
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (!is_open(topics[t])) continue;
    if (topics[t].id.empty()) plan.topics[t].id = fmt::format("new {}", t);
    sparsing.topics.push_back(plan.topics[t].id);
  }
  plan.training_regularizers = 1;
  plan.regularizers.insert(plan.regularizers.begin(), std::move(sparsing));
}

/// Measures that the marking did not select on, which a model must beat to take another's place.
class Guard {
 public:
  Guard(const LevelTrainer& level_trainer, const Level& level)
      : level_trainer_(level_trainer), floors_(measure(level)) {}

  /// The first that it fails. The margins keep out gains so small that they do not hold on other documents.
  [[nodiscard]] std::optional<std::string> objection(const Level& level) const {
    for (const auto& [name, value] : measure(level)) {
      if (floors_.contains(name) &&
          value < floors_.at(name) + (name == "toplen" ? 0.005 : 0.01) * std::abs(floors_.at(name)))
        return name;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::map<std::string, double> measure(const Level& level) const {
    const ScoringTrainer& scoring_trainer = level_trainer_.scoring_trainer();
    const Context quiet = level_trainer_.context().silent();
    Scorer scorer(scoring_trainer.evidence(scoring_trainer.blank_model(), level), {}, quiet);
    std::map<std::string, double> values;
    for (const char* name : {scoring_trainer.has_word_order() ? "npmi" : "document_npmi", "toplen"}) {
      if (const TopicValue value = scorer[name].value) values[name] = *value;
    }
    return values;
  }

  const LevelTrainer& level_trainer_;
  std::map<std::string, double> floors_;
};

/// The rounds of one run, each going on from the last one that counted.
class Rounds {
 public:
  Rounds(const LevelTrainer& level_trainer, const Level& level, const Drafts& known_bad, const ItarSettings& settings,
         std::unique_ptr<Regrouper>& regrouper)
      : level_trainer_(level_trainer),
        first_level_(level),
        known_bad_(known_bad),
        settings_(settings),
        regrouper_(regrouper) {}

  ItarResult run(Drafts topics) {
    judge(first_level_, topics);
    result_.topics = std::move(topics);
    if (settings_.thresholds && settings_.guarded) guard_.emplace(level_trainer_, first_level_);
    for (std::size_t t = 0; t < settings_.added; ++t) add_subject(result_.topics, {});
    while (std::ssize(result_.rounds) < settings_.rounds && std::ranges::any_of(result_.topics, is_open)) {
      Round round = attempt(0);
      for (int caution = 1; caution < kTries && round.refused; ++caution) round = attempt(caution);
      result_.rounds.push_back(round);
    }
    return std::move(result_);
  }

 private:
  /// Whether good topics are sought at any cost.
  [[nodiscard]] bool is_eager() const { return settings_.thresholds && !settings_.guarded; }

  [[nodiscard]] bool starts_anew() const { return is_eager() || settings_.restart || settings_.random_start; }

  /// Whether the topics are too fine for the graph of neighbours to tell apart. Regrouping would then shuffle the
  /// documents of like topics, so only the bad ones are cut, and the others go on from where they are.
  [[nodiscard]] bool outruns_graph() const {
    return !starts_anew() && subject_count(first_level_.topics) > kMaxRank &&
           is_large(level_trainer_.scoring_trainer().collection().size());
  }

  void judge(const Level& level, Drafts& topics) const {
    level_trainer_.score(level, settings_.judged_by, topics);
    for (Draft& topic : topics) {
      if (!settings_.thresholds || topic.by_person || topic.verdict == Verdict::kGood || !topic.score) continue;
      topic.verdict = *topic.score <= settings_.thresholds->bad && !topic.pinned ? Verdict::kBad : Verdict::kNone;
      if (*topic.score >= settings_.thresholds->good) topic.verdict = Verdict::kGood;
    }
  }

  /// Trains and judges a round, and takes its topics unless it is refused. `caution` counts the refusals so far: each
  /// makes fewer topics restart and the push from good ones weaker, so that the model moves less.
  Round attempt(int caution) {
    const std::uint64_t number =
        (settings_.rounds_before + result_.rounds.size()) * kTries + static_cast<std::uint64_t>(caution);
    Drafts topics = result_.topics;
    // What a person asked for is done whatever the measures say.
    const bool is_owed = !result_.trained && (settings_.added > 0 || std::ranges::any_of(topics, must_go));
    Drafts rejected = renew(topics, caution, number);
    TrainedLevel trained = level_trainer_.train(
        plan(topics, rejected, caution, number), topics,
        settings_.rounds == 1 ? "Training"
                              : fmt::format("Round {} of {}", result_.rounds.size() + 1, settings_.rounds));
    judge(trained.level, topics);
    Round round = summarize(topics, trained);
    if (caution + 1 < kTries && starts_anew() && has_bad_topic_back(topics)) {
      insistence_ *= 4;
      round.refused = "bad";
    } else if (guard_ && !is_owed) {
      round.refused = guard_->objection(trained.level);
    }
    if (round.refused) return round;

    const double left_open =
        ratio(std::ranges::count_if(topics, is_open), std::ranges::count_if(result_.topics, is_open));
    if (is_eager() && left_open > kSlowPace) urgency_ = std::min(2 * urgency_, kMostUrgency);
    std::ranges::move(rejected, std::back_inserter(result_.rejected));
    result_.topics = std::move(topics);
    result_.trained = std::move(trained);
    return round;
  }

  [[nodiscard]] bool has_bad_topic_back(const Drafts& topics) const {
    const Matrix<double> distances = kernel_distances(known_bad_, topics, level_trainer_.dictionary());
    for (std::size_t s = 0; s < known_bad_.size() && settings_.kind != ItarKind::kFixOnly; ++s) {
      for (std::size_t t = 0; t < topics.size(); ++t) {
        if (known_bad_[s].by_person && !topics[t].frozen && distances[s][t] < kSameTopic) return true;
      }
    }
    return false;
  }

  /// The bad and dead topics and some of the rest, the weaker ones more often.
  [[nodiscard]] std::vector<std::size_t> choose_topics(const Drafts& topics, int caution, std::uint64_t seed) const {
    std::vector<std::size_t> chosen;
    std::vector<std::size_t> others;
    for (std::size_t t = 0; t < topics.size(); ++t) {
      if (!is_open(topics[t]) || (topics[t].phi.empty() && !topics[t].dead)) continue;
      if (topics[t].pinned && !must_go(topics[t])) continue;
      (must_go(topics[t]) || (topics[t].verdict == Verdict::kBad && caution == 0) ? chosen : others).push_back(t);
    }
    if (outruns_graph()) return chosen;
    std::ranges::stable_sort(others, {}, [&](std::size_t t) { return topics[t].score; });
    // The rank as a share, plus noise of the same size: a topic that scores well by luck can still be tried again.
    std::vector<std::pair<double, std::size_t>> draws;
    Random random(seed);
    for (const std::size_t t : others) draws.emplace_back(ratio(draws.size(), others.size()) + random.uniform(), t);
    std::ranges::sort(draws);
    const double share = settings_.restart.value_or(is_eager() ? 0.5 : 0.2) * std::pow(0.6, caution);
    draws.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(draws.size()))));
    for (const auto& [draw, t] : draws) chosen.push_back(t);

    return chosen;
  }

  /// Freezes the good topics, and gives the others their starts. An empty one gets its own in training. Returns those
  /// that have just scored badly.
  Drafts renew(Drafts& topics, int caution, std::uint64_t seed) {
    for (Draft& topic : topics) topic.frozen = topic.verdict == Verdict::kGood;
    const std::vector<std::size_t> chosen = choose_topics(topics, caution, seed);
    const PhiColumns starts =
        starts_anew() || (outruns_graph() && chosen.empty()) ? PhiColumns() : regroup(topics, chosen, seed);
    Drafts rejected;
    for (const std::size_t t : chosen) {
      Draft old = std::exchange(topics[t], {});
      if (old.verdict == Verdict::kBad && !old.by_person) rejected.push_back(std::move(old));
    }
    for (std::size_t t = 0; t < starts.size(); ++t) {
      if (!topics[t].frozen && !(topics[t].pinned && starts[t].empty())) topics[t].phi = starts[t];
    }
    return rejected;
  }

  PhiColumns regroup(const Drafts& topics, std::span<const std::size_t> chosen, std::uint64_t seed) {
    // An added topic is for new documents, or for what no topic has, unless a mixture needs the room.
    const bool needs_room = settings_.known_documents == 0 && std::ranges::any_of(topics, must_go);
    std::vector<Fate> fates(static_cast<std::size_t>(std::ranges::count(topics, false, &Topic::background)),
                            Fate::kWhole);
    for (std::size_t t = 0; t < fates.size(); ++t) {
      if (topics[t].phi.empty() && !needs_room) fates[t] = Fate::kReserved;
      if (topics[t].frozen || topics[t].pinned) fates[t] = Fate::kFrozen;
    }
    const Dictionary& dictionary = level_trainer_.dictionary();
    const std::vector<bool> sunk = sunk_rows(level_trainer_.sunk(), dictionary);
    for (const std::size_t t : chosen) fates[t] = is_form(topics[t], sunk, dictionary) ? Fate::kLeftOut : Fate::kCut;
    if (!regrouper_) regrouper_ = std::make_unique<Regrouper>(level_trainer_, fates.size());
    return regrouper_->regroup(result_.trained ? result_.trained->level : first_level_, fates, seed, outruns_graph());
  }

  /// Two pushes: a lasting one from what a person called bad, and one from the good topics and those that scored badly.
  [[nodiscard]] LevelPlan plan(const Drafts& topics, Drafts stored, int caution, std::uint64_t number) const {
    LevelPlan next = level_trainer_.plan(topics, number);
    next.start = settings_.random_start ? StartKind::kRandom : StartKind::kSpectral;
    next.inherited->known_documents = settings_.known_documents;
    if (is_eager() && !next.thetaless) sparsify_open_topics(topics, next);
    if (settings_.kind == ItarKind::kFixOnly) return next;
    for (const Drafts* bad : {&known_bad_, &result_.rejected}) stored.insert(stored.end(), bad->begin(), bad->end());
    next.inherited->avoided = columns_of(stored);
    // ITAR pushes every topic away from every stored one, so each push must be weaker.
    const double strength = settings_.strength * urgency_ * (settings_.kind == ItarKind::kItar ? 0.1 : 1);
    const auto push_from = [&](const Drafts& others, double factor, bool is_lasting) {
      if (others.empty()) return;
      const Repulsion repulsion{settings_.kind, strength * factor, is_lasting};
      next.extra_terms.push_back(repulsion.away_from(columns_of(others), level_trainer_.dictionary().rows(0).size(),
                                                     level_trainer_.context()));
    };
    Drafts condemned;
    std::ranges::copy_if(stored, std::back_inserter(condemned), &Draft::by_person);
    if (starts_anew()) push_from(condemned, insistence_, true);  // the parts of a mixture need its words
    std::erase_if(stored, [](const Draft& topic) { return topic.by_person; });
    std::ranges::copy_if(topics, std::back_inserter(stored), &Draft::frozen);
    const double unguarded = starts_anew() ? 1 : 0.1;  // regrouping has joined the twins, and more would bend the rest
    push_from(stored, guard_ ? std::pow(0.3, caution) : unguarded, false);
    return next;
  }

  static Round summarize(const Drafts& topics, const TrainedLevel& trained) {
    const std::vector<double> scores = scores_of(topics);
    return {static_cast<std::size_t>(std::ranges::count(topics, Verdict::kGood, &Draft::verdict)),
            static_cast<std::size_t>(std::ranges::count(topics, Verdict::kBad, &Draft::verdict)),
            scores.empty() ? std::nullopt : std::optional(mean_of(scores)),
            trained.perplexities.empty() ? 0 : trained.perplexities.back()};
  }

  const LevelTrainer& level_trainer_;
  const Level& first_level_;
  const Drafts& known_bad_;
  const ItarSettings& settings_;
  std::unique_ptr<Regrouper>& regrouper_;
  std::optional<Guard> guard_;
  double urgency_ = is_eager() ? 4 : 1;  // multiplies every push
  double insistence_ = 1;                // and this the push from what a person called bad
  ItarResult result_;
};

}  // namespace

ItarResult run_itar(const LevelTrainer& level_trainer, const Level& level, Drafts topics, const Drafts& known_bad,
                    const ItarSettings& settings, std::unique_ptr<Regrouper>& regrouper) {
  return Rounds(level_trainer, level, known_bad, settings, regrouper).run(std::move(topics));
}

std::vector<double> pool_scores(const LevelTrainer& level_trainer, const Level& level, const TopicMeasure& judged_by) {
  const std::size_t subjects = subject_count(level.topics);
  const std::size_t models = std::clamp<std::size_t>(150 / subjects, 2, 8);
  std::vector<double> scores;
  for (std::size_t model = 0; model < models; ++model) {
    Drafts topics;
    const TrainedLevel trained =
        level_trainer.train(level_trainer.base_plan(subjects, level.topics.size() - subjects, model), topics,
                            fmt::format("Base model {} of {}", model + 1, models));
    level_trainer.score(trained.level, judged_by, topics);
    std::ranges::copy(scores_of(topics), std::back_inserter(scores));
  }
  return scores;
}

}  // namespace topicsmith
