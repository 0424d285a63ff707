#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/lab/topic_count.h"
#include "topicsmith/measures/report_card.h"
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

/// A measure that is asked for by name and needs an order of words that the documents lack is an error.
ScoreReport score(const std::filesystem::path& root, const ScoreSettings& settings = {}, const Context& context = {});

/// Needs no model, and stores nothing.
CountReport count(const std::filesystem::path& root, const CountSettings& settings, const Context& context = {});

}  // namespace topicsmith
