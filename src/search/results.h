#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/cascade.h"
#include "topicsmith/search/query_reader.h"

namespace topicsmith {

struct TopicShare {
  std::string id;
  std::string name;
  double weight = 0;
};

/// Up to `count` of the first topics, which have these weights: largest first, without those that weigh under a
/// hundredth of the total.
std::vector<TopicShare> largest_topics(std::span<const double> weights, std::span<const Topic> topics,
                                       std::size_t count);

/// A JSON object, as text.
struct Fields {
  std::string json;
};

struct Hit {
  std::string id;
  double score = 0;
  std::string title;
  std::optional<std::string> date;
  std::string snippet;
  std::vector<TopicShare> topics;  // the largest terms of its cosine with the query
  std::vector<std::string> words;  // that it shares with the query, the most telling first
  Fields fields;
  std::optional<std::string> duplicate_of;  // an earlier hit with nearly the same text
  std::vector<std::string> matches;         // the words of the snippet, as written, that the query has too
  std::optional<std::string> reason;        // if it was found by vectors, and shares no word
  std::optional<std::uint64_t> page;        // of a PDF, from 1: where the snippet's best word is
};

struct HitGroup {
  std::string topic;  // empty for the hits that have none
  std::string name;
  std::vector<std::string> hits;
};

/// The layout of a query's subject.
struct QueryMap {
  std::vector<std::vector<TopicShare>> levels;  // the query's topics, coarsest first
  std::vector<HitGroup> groups;                 // by each hit's main topic
  std::vector<std::string> terms;               // that a newcomer should learn
};

struct SearchResult {
  std::optional<std::string> query;  // its id, if it came from a file of queries
  std::vector<Hit> hits;
  std::vector<TopicShare> topics;  // of the query
  QueryMap map;
  std::vector<CascadeStep> cascade;
  std::vector<std::string> unknown_words;
  std::optional<std::string> message;  // why there are no hits, or only weak ones
  bool has_vectors = false;            // whether they count in the ranking, so that hits may have a reason
  QueryReading reading;
  double seconds = 0;  // to read the query, find its topics and rank
};

}  // namespace topicsmith
