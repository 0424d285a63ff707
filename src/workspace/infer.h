#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/analysis/topic_words.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/search/results.h"
#include "topicsmith/workspace/streamed.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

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
  std::string topic;  // its main one, or empty
  std::string topic_name;
  double topic_weight = 0;
  std::vector<TopicShare> topics;       // the largest weights of subject topics; none if no topic fits
  std::vector<double> theta;            // every topic, in the model's order
  std::vector<WeightedWord> predicted;  // the likeliest tokens of the hidden modality
  std::vector<TextSegment> segments;
  bool thin = false;  // a client with few purchases
};

struct InferSettings {
  InputOptions input;  // fields that the model was trained on are read without being named
  std::optional<int> level;
  std::optional<std::string> predict;  // a modality to guess; the documents' own tokens of it are hidden
  std::size_t predictions = 5;
  bool segments = false;
  GivenVectors vectors;  // by default the workspace makes them, if its model uses any
};

/// Streams the topics of new documents, one result for each, in input order. Returns notes on the input.
std::vector<std::string> infer(const Workspace& workspace, const InferSettings& settings,
                               FunctionRef<void(const InferredDocument&)> on_document, const Context& context = {});

struct Inference {
  std::vector<std::string> topics;  // the ids, in the order of θ
  Streamed<InferredDocument> documents;
};

}  // namespace topicsmith
