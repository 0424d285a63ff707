#pragma once

#include <span>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/embedder.h"
#include "topicsmith/search/assignment.h"
#include "topicsmith/search/document_fields.h"
#include "topicsmith/search/query.h"
#include "topicsmith/search/recent_filters.h"
#include "topicsmith/search/text_index.h"
#include "topicsmith/search/topic_search.h"
#include "topicsmith/search/word_index.h"

namespace topicsmith {

/// All that is searched. It only refers to its parts.
struct IndexedCorpus {
  const Corpus& corpus;
  const Vocabulary& vocabulary;
  const Model& model;
  const WordIndex& words;
  std::span<const TopicIndex> topics;  // by level
  const Assignment& assignment;
  bool has_word_order;
  const AnalyzerSettings& analyzer;
  DocumentFields fields;
  std::shared_ptr<const LazyTextIndex> text;  // null if the documents came as tokens
  /// Gives what made the vectors, loading it at the first call. Unset or null if new texts cannot have any.
  std::function<std::shared_ptr<const Embedder>(const Context&)> embedder;
  std::shared_ptr<RecentFilters> filters = std::make_shared<RecentFilters>();
  bool has_copies = true;  // two clients who buy the same are two clients
  std::string numbering;   // differs wherever the documents' numbers do

  /// The weights of a level's subject topics in a document. They sum to 1, or are all 0 if no topic fits it.
  [[nodiscard]] std::vector<double> weights(std::size_t document, std::size_t level) const;
  /// Null if it has none.
  [[nodiscard]] const Topic* main_topic(std::size_t document, std::size_t level) const;
  /// A stored document as a query.
  [[nodiscard]] Query query_of(std::size_t document) const;
  /// The query, which has topics and must outlive the result, at some levels.
  [[nodiscard]] std::vector<LevelQuery> at_levels(const Query& query, Range levels) const;
};

/// Users count levels from 1, and by default mean the finest.
std::size_t level_index(const Model& model, std::optional<int> level);

}  // namespace topicsmith
