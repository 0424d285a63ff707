#include "topicsmith/curation/level_trainer.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/curation/landmark_columns.h"
#include "topicsmith/curation/sink.h"
#include "topicsmith/measures/scorer.h"
#include "topicsmith/model/phi_zeros.h"

namespace topicsmith {

Cut Cut::parse(std::string_view text, std::string_view what) {
  text = trim(text);
  const bool is_percentile = text.ends_with('%');
  const std::optional<double> value = parse_number(trim(text.substr(0, text.size() - (is_percentile ? 1 : 0))));
  if (!value || (is_percentile && (*value < 0 || *value > 100))) {
    throw UsageError(fmt::format("{} takes a score, or a percentile such as 80%, not {}", what, quote(text)));
  }
  return {is_percentile ? *value / 100 : *value, is_percentile};
}

double Cut::of(const std::vector<double>& scores) const { return is_percentile ? quantile(scores, value) : value; }

std::vector<Topic> LevelTrainer::usual_topics() const {
  return plan_levels(settings_, dictionary(), {scoring_trainer_.collection().size()}).front().topics;
}

LevelPlan LevelTrainer::plan(std::span<const Draft> topics, std::uint64_t attempt) const {
  LevelPlan plan = replan_level(settings_, dictionary(), level_, {topics.begin(), topics.end()});
  plan.seed = Random(plan.seed).next() + Random(~attempt).next();
  plan.inherited = {columns_with_landmarks(topics, scoring_trainer_.collection(), context_)};
  for (const Draft& topic : topics) plan.inherited->frozen.push_back(topic.frozen);
  for (Topic& topic : plan.topics) topic.dead = false;
  if (!sunk_.empty()) plan.extra_terms.push_back(sink_term(sunk_, dictionary()));
  const Collection& collection = scoring_trainer_.collection();
  plan.sparse = suits_sparse_rows(plan, settings_, dictionary(), {collection.size(), collection.has_transactions()});
  return plan;
}

LevelPlan LevelTrainer::base_plan(std::size_t subjects, std::size_t backgrounds, std::uint64_t attempt) const {
  Drafts topics;
  for (std::size_t t = 1; t <= subjects; ++t) topics.push_back({{.id = fmt::format("t{}", t)}});
  for (std::size_t t = 1; t <= backgrounds; ++t) topics.push_back({{.id = fmt::format("bg{}", t), .background = true}});
  LevelPlan base = plan(topics, ~attempt);
  if (base.start == StartKind::kRandom) base.inherited.reset();
  return base;
}

TrainedLevel LevelTrainer::train(const LevelPlan& plan, Drafts& topics, std::string_view stage) const {
  TrainedLevel trained = scoring_trainer_.trainer().train_level(plan, parents_, stage, context_);
  const PhiColumns found = columns_of(trained.level.phi);
  topics.resize(found.size());
  for (std::size_t t = 0; t < found.size(); ++t) {
    static_cast<Topic&>(topics[t]) = trained.level.topics[t];
    topics[t].phi = topics[t].frozen && plan.inherited ? plan.inherited->columns[t] : found[t];
  }
  return trained;
}

void LevelTrainer::score(const Level& level, const TopicMeasure& judged_by, Drafts& topics) const {
  std::vector<TopicValue> values;
  if (judged_by.own) {
    values = judged_by.own(scoring_trainer_.blank_model(), level);
  } else {
    const Measure& measure = find_measure(judged_by.measure);
    if (needs_word_order(measure) && !scoring_trainer_.has_word_order()) {
      throw UsageError(
          fmt::format("{} needs the words in their order, and these documents are bags of words; ppmi needs no order",
                      measure.name));
    }
    const Context quiet = context_.silent();
    values =
        Scorer(scoring_trainer_.evidence(scoring_trainer_.blank_model(), level), {}, quiet)[judged_by.measure].by_topic;
    if (values.empty() || measure.direction != Direction::kHigher) {
      throw UsageError(
          fmt::format("{} cannot tell good topics from bad; choose such as ppmi, npmi, c_v or toplen", measure.name));
    }
  }
  // A handful of words can score highly by chance.
  const Range words = dictionary().rows(0);
  const auto fewest = std::min<std::size_t>(20, words.size() / topics.size() / 2);
  const std::vector<std::uint64_t> zeros = count_zeros(level.phi, words);
  for (std::size_t t = 0; t < topics.size(); ++t)
    topics[t].score = topics[t].is_live_subject() && words.size() - zeros[t] >= fewest ? values.at(t) : std::nullopt;
}

std::vector<double> scores_of(std::span<const Draft> topics) {
  std::vector<double> scores;
  for (const Draft& topic : topics) {
    if (topic.score) scores.push_back(*topic.score);
  }
  return scores;
}

}  // namespace topicsmith
