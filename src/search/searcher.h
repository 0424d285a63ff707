#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/search/conditions.h"
#include "topicsmith/search/folding.h"
#include "topicsmith/search/query_reader.h"
#include "topicsmith/search/results.h"

namespace topicsmith {

enum class SearchMethod : std::uint8_t { kAuto, kTopics, kCascade, kBm25, kTfIdf, kVectors };

constexpr Choices choices_of(SearchMethod /*any*/) { return {"method", "auto topics cascade bm25 tfidf vectors"}; }

struct SearchSettings {
  std::size_t hits = 10;
  SearchMethod method = SearchMethod::kAuto;
  std::optional<int> level;               // that topics and cascade rank by, and that reasons name
  std::optional<Similarity> measure;      // topics
  std::optional<double> threshold;        // cascade
  std::optional<std::size_t> candidates;  // cascade: the fewest to keep; by default ten for each hit
  bool use_topics = true;                 // auto
  std::vector<Condition> conditions;
  bool explain = true;              // otherwise a hit is only an id, a score and its copies, and there is no map
  bool unfold = false;              // copies are hits of their own, and count towards `hits`
  std::vector<std::string> within;  // topics, one of which must be a hit's main one
  std::size_t passages = 3;         // the most that a hit has
};

/// Searches with one set of settings, from any number of threads. Its arguments must outlive it.
class Searcher {
 public:
  /// Checks the settings, and applies their conditions once for all queries.
  Searcher(const IndexedCorpus& indexed, const SearchSettings& settings, const Context& context);

  /// Gives sentence vectors to the texts that lack them, if the method reads vectors and something can make them.
  void embed(std::span<Record> queries, const Context& context) const;
  /// The request's text must have been through that.
  SearchResult search(QueryReader& reader, const SearchRequest& request, const Context& context) const;

 private:
  [[nodiscard]] bool needs_topics() const;
  [[nodiscard]] bool ranks_by_vectors() const;
  [[nodiscard]] bool is_filtered() const { return !settings_.conditions.empty() || !settings_.within.empty(); }
  std::vector<FoldedHit> find_hits(const ReadQuery& read, SearchResult& result, const Context& context) const;
  std::vector<ScoredDocument> rank(const ReadQuery& read, std::size_t count, const DocumentSet& open,
                                   SearchResult& result, const Context& context) const;
  void explain(const Query& query, std::span<const FoldedHit> found, SearchResult& result,
               const Context& context) const;
  [[nodiscard]] std::string why_no_hits(const ReadQuery& read) const;
  [[nodiscard]] std::optional<std::string> warning(const ReadQuery& read, std::span<const FoldedHit> found,
                                                   std::span<const Hit> hits) const;

  const IndexedCorpus& indexed_;
  const SearchSettings& settings_;
  std::size_t level_;
  std::shared_ptr<const DocumentSet> open_;
};

}  // namespace topicsmith
