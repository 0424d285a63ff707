#include "topicsmith/curation/edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/measures/likelihood.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {
namespace {

constexpr int kSplitPasses = 8;  // with more, the parts drift to subjects that the topic never held

/// words × parts: the counts of groups of the documents whose largest topic this is.
Matrix<float> group_documents(const LevelTrainer& level_trainer, const Level& level, const Vocabulary& vocabulary,
                              std::size_t topic, std::size_t parts) {
  const ScoringTrainer& scoring_trainer = level_trainer.scoring_trainer();
  const Context quiet = level_trainer.context().silent();
  std::vector<std::size_t> own;
  fit_documents(
      scoring_trainer.collection(), scoring_trainer.blank_model(), level,
      [&](std::size_t document, std::span<const float> theta) {
        if (largest_subject(theta, level.topics) == topic) own.push_back(document);
      },
      quiet);
  if (own.size() < 2 * parts) {
    throw UsageError(fmt::format("{} is the largest topic of {}, too few to split into {}", level.topics[topic].id,
                                 count_of(own.size(), "document"), parts));
  }
  const Corpus documents = scoring_trainer.collection().corpus().subset(std::move(own));
  const Sample sample(Collection(documents, vocabulary, level_trainer.dictionary(), quiet), quiet);
  return SpectralStart(sample, parts, 1, quiet).word_counts(parts, quiet);
}

}  // namespace

Draft merged(std::span<const Draft> topics) {
  Draft sum{.phi = std::vector<float>(topics.front().phi.size())};
  for (const Draft& topic : topics) sum.mass += topic.mass;
  for (const Draft& topic : topics) {
    const auto share = static_cast<float>(ratio(topic.mass, sum.mass));
    std::ranges::transform(sum.phi, topic.phi, sum.phi.begin(),
                           [&](float total, float p) { return total + share * p; });
    std::ranges::copy(topic.banned, std::back_inserter(sum.banned));
  }
  return sum;
}

TrainedLevel split_topic(const LevelTrainer& level_trainer, const Level& level, const Vocabulary& vocabulary,
                         Drafts& topics, std::size_t topic, std::size_t parts) {
  const Matrix<float> starts = group_documents(level_trainer, level, vocabulary, topic, parts);
  const Draft whole = topics[topic];
  PhiReader phi(level.phi);
  for (Draft& other : topics) other.frozen = true;
  topics.erase(topics.begin() + static_cast<std::ptrdiff_t>(topic));
  for (std::size_t part = 0; part < parts; ++part) {
    Draft draft{{.banned = whole.banned}, std::vector<float>(whole.phi.size())};
    // Of each word, only the share that was the topic's.
    for (TokenId w = 0; w < level_trainer.words(); ++w) {
      if (starts[w][part] > 0) draft.phi[w] = starts[w][part] * topic_given_token(phi[w], level.topics)[topic];
    }
    topics.insert(topics.begin() + static_cast<std::ptrdiff_t>(topic + part), std::move(draft));
  }
  LevelPlan plan = level_trainer.plan(topics, 0);
  for (std::size_t t = 0; t < topics.size(); ++t) plan.topics[t].dead = topics[t].dead;
  plan.passes = kSplitPasses;
  return level_trainer.train(plan, topics, "Splitting");
}

void apply_bans(Draft& topic, const Dictionary& dictionary) {
  const auto is_banned = [&](std::string_view key) { return std::ranges::count(topic.banned, key) > 0; };
  for (std::size_t m = 0; m < dictionary.modality_count() && !topic.banned.empty() && !topic.dead; ++m) {
    const Range rows = dictionary.rows(m);
    const bool has_phrases = dictionary.tokens().modalities()[m] == kPhraseModality;
    bool changed = false;
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const std::string& key = dictionary.tokens()[w].key;
      if (topic.phi[w] == 0 || !(is_banned(key) || (has_phrases && std::ranges::any_of(split(key), is_banned))))
        continue;
      topic.phi[w] = 0;
      changed = true;
    }
    if (changed && normalize(std::span(topic.phi).subspan(rows.begin, rows.size())) == 0) {
      throw UsageError(fmt::format("that would leave {} with no token of {}; mark it bad instead", topic.id,
                                   quote(dictionary.tokens().modalities()[m])));
    }
  }
}

}  // namespace topicsmith
