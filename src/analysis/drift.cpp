#include "topicsmith/analysis/drift.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/analysis/grouping.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

struct TopicWords {
  std::vector<float> shares;
  std::vector<std::size_t> first_source;  // by word: 1 + the first cluster that has it for the topic, or 0
  std::vector<bool> is_shared;            // by a second
};

/// Σ_d n_dw p(t|d,w), normalised. Documents with a trace of the topic add nothing.
TopicWords count_topic_words(const IndexedCorpus& indexed, std::size_t level, std::size_t t,
                             std::span<const float> column, std::span<const std::size_t> documents,
                             std::span<const std::optional<TokenId>> rows, const Clusters& clusters,
                             const Context& context) {
  const Dictionary& dictionary = indexed.model.dictionary;
  const Phi& phi = indexed.model.levels[level].phi;
  WordProbabilities mixture(phi);
  ThetaEntries theta;
  TopicWords words{std::vector<float>(dictionary.rows(0).size()), std::vector<std::size_t>(dictionary.rows(0).size()),
                   std::vector<bool>(dictionary.rows(0).size())};
  // In a group that is one long text, its passages must do.
  const bool is_one_cluster = std::ranges::all_of(
      documents, [&](std::size_t document) { return clusters[document] == clusters[documents[0]]; });
  std::vector<TokenCount> cells;
  for (const std::size_t document : documents) {
    indexed.topics[level].read(document, theta);
    const auto entry = std::ranges::find(theta, t, &ThetaEntry::topic);
    if (entry == theta.end() || entry->weight < 0.01) continue;
    context.check();
    const std::size_t source = 1 + (is_one_cluster ? document : clusters[document]);
    mixture.set_theta(theta);
    indexed.corpus[document].all_counts(cells);
    for (const auto [token, count] : cells) {
      const std::optional<TokenId> w = rows[token];
      if (!w || *w >= words.shares.size()) continue;
      const double own = ratio(column[*w] * entry->weight, mixture(*w));
      words.shares[*w] += static_cast<float>(own * (dictionary.weighting().damped ? damp(count) : count));
      if (own < 0.1) continue;
      if (words.first_source[*w] == 0) words.first_source[*w] = source;
      if (words.first_source[*w] != source) words.is_shared[*w] = true;
    }
  }
  normalize(words.shares);
  return words;
}

}  // namespace

WordTable drift_table(const Population& population, std::size_t words, const Context& context) {
  const IndexedCorpus& indexed = population.indexed;
  const Grouping grouping = group_documents(population, context);
  const Clusters& clusters = population.clusters.get(context);
  const Dictionary& dictionary = indexed.model.dictionary;
  const auto rows = dictionary.rows_of(indexed.vocabulary);
  WordTable table{grouping.by, {}, grouping.notes};
  for (const std::size_t t : population.topics) {
    const std::vector<float> column = indexed.model.levels[population.level].phi.column(t, dictionary.rows(0).size());
    const TopicWords all =
        count_topic_words(indexed, population.level, t, column, grouping.all, rows, clusters, context);
    for (const DocumentGroup& group : grouping.groups) {
      const TopicWords own =
          count_topic_words(indexed, population.level, t, column, group.documents, rows, clusters, context);
      std::vector<WordRow> found;
      for (std::size_t w = 0; w < own.shares.size(); ++w) {
        if (!own.is_shared[w] || own.shares[w] <= all.shares[w]) continue;
        found.push_back({indexed.model.levels[population.level].topics[t].id, group.label,
                         std::string(dictionary.tokens()[w].form), own.shares[w], all.shares[w]});
      }
      // Its term of the divergence between the group's words and all.
      std::ranges::stable_sort(found, std::greater(),
                               [](const WordRow& row) { return row.weight * std::log(row.weight / row.overall); });
      found.resize(std::min(words, found.size()));
      std::ranges::move(found, std::back_inserter(table.rows));
    }
  }
  return table;
}

}  // namespace topicsmith
