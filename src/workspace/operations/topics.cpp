#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/profiles/client_mix.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/results/topic_colours.h"

namespace topicsmith {
namespace {

std::vector<TopicSummary> summarize_level(const Workspace& workspace, std::size_t level_index,
                                          const TopicDetail& detail) {
  const Level& level = workspace.model().levels[level_index];
  const Dictionary& dictionary = workspace.model().dictionary;
  const std::vector<double> shares = workspace.assignment().shares(level_index);
  const std::vector<std::size_t> sizes = workspace.assignment().sizes(level_index);
  std::vector<TopicSummary> summaries;
  for (const Topic& topic : level.topics) {
    TopicSummary summary{topic.id, static_cast<int>(level_index + 1), topic.name, topic.background, topic.dead};
    if (!topic.background) {
      summary.share = shares[summaries.size()];
      summary.size = sizes[summaries.size()];
    }
    for (const Parent& parent : topic.parents) {
      summary.parents.push_back(parent.id);
      summary.parent_weights.push_back(parent.weight);
    }
    summaries.push_back(std::move(summary));
  }
  parallel_for({}, {0, summaries.size()}, 64, [&](Range topics) {
    for (std::size_t t = topics.begin; t < topics.end; ++t)
      summaries[t].documents = typical_documents(workspace, level_index, t, detail.documents);
  });
  for (const SeedSupport& support : workspace.model_info().levels[level_index].seeds) {
    const auto seeded = std::ranges::find(summaries, support.topic, &TopicSummary::id);
    if (seeded != summaries.end()) seeded->seeds = support;
  }
  for (std::size_t modality = 0; modality < dictionary.shown_modalities(); ++modality) {
    auto tops = top_tokens(level.phi, dictionary.rows(modality), detail.words);
    for (std::size_t t = 0; t < summaries.size(); ++t) {
      std::erase_if(tops[t], [&](WeightedToken term) { return !is_own_term(level, t, dictionary, term.row); });
      (modality == 0 ? summaries[t].words : summaries[t].modalities[dictionary.tokens().modalities()[modality]]) =
          as_words(tops[t], dictionary);
    }
  }
  const StoredCorpus& corpus = workspace.corpus();
  if (!corpus.description.profiling) return summaries;
  const TokensByTopic spending = top_spending(*corpus.description.profiling, dictionary, level, detail.words);
  for (std::size_t t = 0; t < summaries.size(); ++t) summaries[t].spending = as_words(spending[t], dictionary);
  for (const auto& [modality, mixes] :
       attribute_mixes(corpus.documents, corpus.vocabulary, workspace.model(), level, detail.words)) {
    for (std::size_t t = 0; t < summaries.size(); ++t)
      summaries[t].modalities[dictionary.tokens().modalities()[modality]] = as_words(mixes[t], dictionary);
  }
  return summaries;
}

}  // namespace

TopicList list_topics(const Workspace& workspace, const TopicDetail& detail) {
  TopicList list;
  const auto colours = topic_colours(workspace.model());
  for (std::size_t level = 0; level < workspace.model().levels.size(); ++level) {
    if (detail.level && level != workspace.level_index(detail.level)) continue;
    const std::size_t documents = workspace.corpus().documents.size();
    list.levels.push_back(
        {static_cast<int>(level + 1), documents, documents, workspace.assignment().background(level)});
    for (std::size_t t = 0; TopicSummary & topic : summarize_level(workspace, level, detail)) {
      topic.colour = colours[level][t++];
      list.levels.back().without_topic -= topic.size;
      list.topics.push_back(std::move(topic));
    }
  }
  Ledger ledger = load_ledger(workspace.snapshot());
  for (TopicSummary& topic : list.topics) {
    if (const Mark* mark = mark_on(ledger, workspace.snapshot(), topic.id)) topic.mark = MarkSummary::of(*mark);
    if (const Mark* mark = mark_like(ledger, topic.id)) topic.seen = MarkSummary::of(*mark);
  }
  return list;
}

std::string short_title(const Document& document) {
  return printable(document.title_bytes() == 0 ? utf8_prefix(document.text(), 120)
                                               : utf8_prefix(document.title(), 400));
}

std::string excerpt_of(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return printable(text);
  const std::string_view start = utf8_prefix(text, bytes);
  const std::size_t space = start.find_last_of(kWhitespace);
  return printable(start.substr(0, space > bytes / 2 ? space : start.size())) + "…";
}

std::vector<TypicalDocument> typical_documents(const Workspace& workspace, std::size_t level, std::size_t topic,
                                               std::size_t count) {
  std::vector<TypicalDocument> documents;
  for (const std::size_t number : workspace.assignment().typical(level, topic)) {
    if (documents.size() == count) break;
    const Document document = workspace.corpus().documents[number];
    const std::string title = short_title(document);
    if (std::ranges::count(documents, title, &TypicalDocument::title) > 0) continue;
    documents.push_back({std::string(document.id()), title, workspace.assignment().weight(number, level, topic)});
  }
  return documents;
}

struct TopicsOperation {
  TopicDetail detail;

  void declare(OptionTable& add) {
    add("level", detail.level, "This level alone, from 1", {.usual = "all"});
    add("words", detail.words, "Words for each topic; 0 shows the names alone");
    add("documents", detail.documents,
        "Typical documents for each topic, up to 20; the command's tree shows one unless told", {.most = 20});
  }

  [[nodiscard]] TopicList run(const Call& call) const { return list_topics(*call.workspace(), detail); }
};

Operation topics_operation() {
  return operation<TopicsOperation>("Show the topics, with their names, shares, sizes, words and typical documents",
                                    "topicsmith topics news --words 15 --documents 3");
}

}  // namespace topicsmith
