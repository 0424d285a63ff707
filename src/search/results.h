#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/choices.h"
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

enum class FoundBy : std::uint8_t { kWords, kVectors };

constexpr Choices choices_of(FoundBy /*any*/) { return {"by", "words vectors"}; }

/// A stretch of a document's text. Offsets count from the start of that, without the title.
struct HitPassage {
  std::size_t begin = 0;  // in code points
  std::size_t end = 0;
  std::size_t begin_utf16 = 0;
  std::size_t end_utf16 = 0;
  std::optional<std::uint64_t> page;  // of a PDF, from 1: where its best word is
  std::string text;                   // exactly as it stands
  std::vector<std::string> matches;   // its words and phrases that the query has too, as written
  FoundBy by = FoundBy::kWords;
};

struct Hit {
  std::string id;
  double score = 0;
  std::string title;
  std::optional<std::string> date;
  std::string snippet;             // the first passage, printable, with … where the text goes on
  std::vector<TopicShare> topics;  // the largest terms of its cosine with the query
  std::vector<std::string> words;  // that it shares with the query, the most telling first
  Fields fields;
  std::optional<std::string> duplicate_of;  // an earlier hit that it is a copy of
  std::vector<std::string> matches;         // of the first passage, and so is the page
  std::optional<std::string> reason;        // if it was found by vectors, and shares no word
  std::optional<std::uint64_t> page;
  std::vector<std::string> copies;   // that are folded under it
  std::vector<HitPassage> passages;  // the best first; none if it has no text
};

struct HitGroup {
  std::string topic;              // the commonest main topic of its members; empty if they have none
  std::string name;               // empty for the hits that fit no group
  std::vector<std::string> hits;  // its members among those that are listed
  std::size_t size = 0;           // all its members
};

struct ValueCount {
  std::string value;
  std::size_t count = 0;
};

struct FieldCounts {
  std::string field;
  std::vector<ValueCount> values;
};

/// The layout of a query's subject.
struct QueryMap {
  std::size_t size = 0;  // the first hits that it is made from, which may be more than are listed
  std::vector<std::vector<TopicShare>> levels;  // the query's topics, coarsest first
  std::vector<HitGroup> groups;
  std::vector<std::string> terms;  // that a newcomer should learn
  std::vector<ValueCount> dates;
  std::vector<FieldCounts> fields;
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
