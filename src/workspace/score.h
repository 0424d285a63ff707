#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/lab/topic_count.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

struct ScoreSettings {
  std::optional<std::string> version;  // see find_model
  std::optional<int> level;
  std::vector<std::string> measures;  // none means the report card's, and "all" every one
  MeasureSettings details;
  std::optional<std::string> reference;  // documents or a workspace
  std::optional<std::string> held_out;
  std::optional<std::string> label;  // by default "label", if documents have it
  std::optional<int> runs;           // trained again on four fifths of the documents; by default 3
};

struct MeasureReport {
  std::string name;
  std::optional<double> value;
  std::string better;  // higher, lower or neither
  std::string meaning;
  std::optional<std::string> undefined;  // why
};

struct TopicScores {
  std::string id;
  std::string name;
  bool dead = false;
  std::optional<std::string> label;  // the commonest among its documents
  std::map<std::string, std::optional<double>> scores;
};

struct ScoreReport {
  std::string model;
  int level = 1;
  std::string counting;
  std::size_t top_words = 0;
  std::map<std::string, std::optional<double>> scores;
  std::vector<MeasureReport> measures;  // the same, in order and explained
  std::vector<TopicScores> topics;      // subject topics
  std::vector<std::string> notes;
};

/// A measure that is asked for by name and needs an order of words that the documents lack is an error.
ScoreReport score(const std::filesystem::path& root, const ScoreSettings& settings = {}, const Context& context = {});
ScoreReport score(const Snapshot& snapshot, const ScoreSettings& settings, const Context& context);

/// Needs no model, and stores nothing.
CountReport count(const std::filesystem::path& root, const CountSettings& settings, const Context& context = {});

}  // namespace topicsmith
