#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/measures/scorer.h"

namespace topicsmith {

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

  /// A measure that it has already is passed over.
  void add(const std::string& name, const Score& score);
  /// What the scorer has come across: the topics' commonest labels, and top words that the documents lack.
  void add_findings(const Scorer& scorer, const Dictionary& dictionary);
};

/// The measures that a report is to have, by name.
struct MeasureList {
  /// Those that are asked for, where "all" is every one. One that is named and needs an order of words is an error if
  /// the texts, which may be a reference's, have none.
  static MeasureList named(std::span<const std::string> asked, bool has_order, bool is_reference);
  /// The report card's.
  static MeasureList usual(bool has_order, bool has_labels);

  [[nodiscard]] bool uses(std::initializer_list<MeasureGroup> groups) const;
  /// Throws a UsageError if an option is given that acts only on groups which are not used.
  void check_effect(bool given, std::string_view option, std::initializer_list<MeasureGroup> groups) const;
  void check_effect(const MeasureSettings& settings) const;

  std::vector<std::string> names;
};

}  // namespace topicsmith
