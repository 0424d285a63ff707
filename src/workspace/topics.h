#pragma once

#include "topicsmith/analysis/topic_words.h"
#include "topicsmith/workspace/marking.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct TypicalDocument {
  std::string id;
  std::string title;  // or the start of its text
  double weight = 0;  // of the topic in it
};

struct TopicSummary {
  std::string id;
  int level = 1;
  std::string name;
  bool background = false;
  bool dead = false;
  double share = 0;                                             // its mean weight; 0 for background
  std::uint64_t size = 0;                                       // the documents whose main topic it is
  std::vector<std::string> parents;                             // strongest first
  std::vector<double> parent_weights;                           // p(a|t)
  std::vector<WeightedWord> words;                              // of the main modality
  std::map<std::string, std::vector<WeightedWord>> modalities;  // the others
  std::vector<WeightedWord> spending;                           // of clients: shares of the money
  std::vector<TypicalDocument> documents;
  std::optional<SeedSupport> seeds;
  std::optional<MarkSummary> mark;
  std::optional<MarkSummary> seen;  // that of an earlier topic which it looks like
  std::string colour;               // #rrggbb, as in every figure
};

/// What a level's subject topics leave out.
struct LevelSummary {
  int level = 1;
  std::uint64_t documents = 0;
  std::uint64_t without_topic = 0;
  double background = 0;  // the mean part of a document that background topics take
};

struct TopicList {
  std::vector<TopicSummary> topics;
  std::vector<LevelSummary> levels;
};

struct TopicDetail {
  std::size_t words = 10;  // of each modality
  std::size_t documents = 3;
  std::optional<int> level;  // by default all
};

/// The topics, in the model's order.
TopicList list_topics(const Workspace& workspace, const TopicDetail& detail = {});

/// Without those that repeat a title, as reposts and replies do.
std::vector<TypicalDocument> typical_documents(const Workspace& workspace, std::size_t level, std::size_t topic,
                                               std::size_t count);

/// Or else the start of its text.
std::string short_title(const Document& document);

/// Printable. A longer text is cut between words if it has any, and ends in an ellipsis.
std::string excerpt_of(std::string_view text, std::size_t bytes);

}  // namespace topicsmith
