#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/lifting.h"
#include "topicsmith/measures/grades.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/reviewing.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(LikeTopic, id, likeness)
TOPICSMITH_MEMBERS(ReviewedTopic, id, name, coherence, grade, alike, banned)
TOPICSMITH_MEMBERS(ReviewSheet, quality, topics)

namespace {

constexpr std::size_t kReviewedDocuments = 20'000;  // a page waits for this
constexpr std::size_t kWordsForLikeness = 100;
constexpr std::size_t kLikeTopics = 3;

std::vector<PairCounts> top_word_pairs(const StoredCorpus& corpus, const Dictionary& dictionary,
                                       const TopWordLists& words, const Context& context) {
  const Corpus sample = corpus.documents.subset(spread_sample(corpus.documents.size(), kReviewedDocuments));
  const Texts texts(sample, corpus.vocabulary, dictionary, corpus.description.analyzer.prose);
  std::vector<std::vector<TokenId>> rows(words.size());
  for (std::size_t t = 0; t < words.size(); ++t) {
    for (const WeightedToken& word : words[t] | std::views::take(kJudgedWords)) rows[t].push_back(word.row);
  }
  return count_word_pairs(texts, rows, {&kWholeDocuments, 1}, Counting::kExact, context).front();
}

std::vector<LikeTopic> likest_topics(std::size_t topic, std::span<const double> distances,
                                     std::span<const ReviewedTopic> topics) {
  std::vector<std::pair<double, std::size_t>> others;
  for (std::size_t t = 0; t < distances.size(); ++t) {
    if (t != topic && distances[t] < 1) others.emplace_back(distances[t], t);
  }
  const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kLikeTopics, others.size()));
  std::ranges::partial_sort(others, end);
  std::vector<LikeTopic> likest;
  for (const auto& [distance, t] : std::span(others.begin(), end)) likest.push_back({topics[t].id, 1 - distance});
  return likest;
}

const char* coherence_grade(TopicValue coherence, bool is_short) {
  return !coherence || (is_short && *coherence < kCoherenceGrades.fair) ? "unknown" : kCoherenceGrades.word(*coherence);
}

std::string quality_in_words(std::span<const ReviewedTopic> topics, bool is_short) {
  if (is_short && std::ranges::count(topics, "unknown", &ReviewedTopic::grade) > 0)
    return "The documents have too few words to measure the topics by, so read some and judge for yourself";
  std::vector<std::string> parts;
  for (const auto& [grade, how] : {std::pair("high", "often"), {"fair", "sometimes"}, {"low", "seldom"}}) {
    const auto count = std::ranges::count(topics, grade, &ReviewedTopic::grade);
    if (count > 0)
      parts.push_back(fmt::format("{} in {}", how, parts.empty() ? count_of(count, "topic") : with_commas(count)));
  }
  return parts.empty() ? "The topics have too few words to be measured" : "The top words go together " + join(parts);
}

}  // namespace

ReviewSheet review(const Workspace& workspace, const std::optional<std::string>& model, std::optional<int> level,
                   const Context& context) {
  const Model chosen = model ? load_model(workspace.snapshot(), model) : workspace.model();
  const Level& reviewed = chosen.levels[level_index(chosen, level)];
  const TopWordLists words = subject_words(reviewed, chosen.dictionary.rows(0), kWordsForLikeness);
  const std::vector<PairCounts> pairs = top_word_pairs(workspace.corpus(), chosen.dictionary, words, context);
  const bool is_short = has_short_texts(workspace.corpus().documents);
  ReviewSheet sheet;
  for (const std::size_t place : live_subject_places(reviewed)) {
    const Topic& topic = reviewed.topics[place];
    const TopicValue coherence = mean_npmi(pairs[sheet.topics.size()]);
    sheet.topics.push_back({topic.id, topic.name, coherence, coherence_grade(coherence, is_short)});
    for (const std::string& key : topic.banned) {
      std::vector<std::string>& banned = sheet.topics.back().banned;
      std::string form = form_of_key(key, chosen.dictionary);
      if (std::ranges::count(banned, form) == 0) banned.push_back(std::move(form));
    }
  }
  const Matrix<double> distances = jaccard_distances(words, words);
  for (std::size_t t = 0; t < words.size(); ++t) sheet.topics[t].alike = likest_topics(t, distances[t], sheet.topics);
  std::ranges::stable_sort(sheet.topics, {}, [](const ReviewedTopic& topic) { return topic.coherence.value_or(-2); });
  sheet.quality = quality_in_words(sheet.topics, is_short);
  return sheet;
}

struct ReviewOperation {
  std::optional<std::string> model;
  std::optional<int> level;

  void declare(OptionTable& add) {
    add("of", model, "A version such as 2, or a trial such as trial-12", {.usual = "the current model"});
    declare_level(add, level);
  }

  [[nodiscard]] ReviewSheet run(const Call& call) const {
    return review(*call.workspace(), model, level, call.context);
  }
};

Operation review_operation() {
  return operation<ReviewOperation>("List the topics from the weakest, with those most like each, and its bans",
                                    "topicsmith review news");
}

}  // namespace topicsmith
