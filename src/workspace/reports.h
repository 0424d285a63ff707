#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/model/seeds.h"
#include "topicsmith/model/settings.h"
#include "topicsmith/search/cascade.h"
#include "topicsmith/store/descriptions.h"
#include "topicsmith/workspace/marking.h"

// What the operations return. json.h turns each into the JSON that the fronts show.
namespace topicsmith {

/// What one import did.
struct ImportReport {
  std::vector<std::string> formats;
  std::uint64_t read = 0;   // documents of the input
  std::uint64_t added = 0;  // to the workspace; more if they were split
  std::uint64_t empty = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t skipped = 0;  // files
  std::map<std::string, std::uint64_t> skipped_kinds;
  std::vector<std::string> languages;  // that the prose seems to be in
};

struct WorkspaceInfo : CorpusInfo {
  std::optional<ModelInfo> model;
  int format_version = 0;
  std::optional<ImportReport> imported;  // this and the notes are from the command that has just run
  std::vector<std::string> notes;
};

struct WeightedWord {
  std::string word;
  double weight = 0;
};

struct TypicalDocument {
  std::string id;
  std::string title;  // or the start of its text
  double weight = 0;  // θ_td
};

struct TopicSummary {
  std::string id;
  int level = 1;
  std::string name;
  bool background = false;
  bool dead = false;
  double share = 0;                                             // of the corpus's tokens; a level's shares sum to 1
  std::vector<std::string> parents;                             // strongest first
  std::vector<double> parent_weights;                           // p(a|t)
  std::vector<WeightedWord> words;                              // of the main modality
  std::map<std::string, std::vector<WeightedWord>> modalities;  // the others
  std::vector<WeightedWord> spending;                           // of clients: shares of the money
  std::vector<TypicalDocument> documents;
  std::optional<SeedSupport> seeds;
  std::optional<MarkSummary> mark;
  std::optional<MarkSummary> seen;  // that of an earlier topic which it looks like
};

struct TopicList {
  std::vector<TopicSummary> topics;
};

struct TopicShare {
  std::string id;
  std::string name;
  double weight = 0;
};

/// A stretch of a text that keeps to one topic.
struct TextSegment {
  std::uint64_t begin = 0;  // in bytes of the title, a line break and the text
  std::uint64_t end = 0;
  std::string topic;
  std::string name;
  std::string text;
};

struct InferredDocument {
  std::string id;
  bool empty = false;  // it has no token that the model knows, so its θ is only uniform
  std::uint64_t known = 0;
  std::uint64_t unknown = 0;
  std::vector<TopicShare> topics;       // the largest
  std::vector<double> theta;            // every topic, in the model's order
  std::vector<WeightedWord> predicted;  // the likeliest tokens of the hidden modality
  std::vector<TextSegment> segments;
  bool thin = false;  // a client with few purchases
};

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
};

struct HitGroup {
  std::string topic;  // empty for the hits that have none
  std::string name;
  std::vector<std::string> hits;
};

/// The layout of a query's subject.
struct QueryMap {
  std::vector<std::vector<TopicShare>> levels;  // the query's topics, coarsest first
  std::vector<HitGroup> groups;                 // by each hit's largest topic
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
  double seconds = 0;                  // to read the query, find its topics and rank
};

struct ExportReport {
  std::vector<std::string> files;
  std::uint64_t empty_documents = 0;
};

}  // namespace topicsmith
