#pragma once

#include <filesystem>

#include "topicsmith/curation/improvement.h"
#include "topicsmith/workspace/marking.h"

namespace topicsmith {

// The operations that change topics. Each makes a model version, with its hierarchy and index, and says what became of
// every subject topic of the level.

struct EditedTopic {
  std::string id;
  std::string name;
  std::vector<std::string> words;
  std::optional<double> score;
  std::optional<double> distance;  // ρ from what it was
  std::optional<MarkSummary> mark;
  std::optional<MarkSummary> seen;  // that of an earlier topic which it looks like
};

struct EditReport {
  std::int64_t version = 0;
  int level = 1;
  std::vector<EditedTopic> kept;     // exactly
  std::vector<EditedTopic> changed;  // and still the same topic, under its id
  std::vector<EditedTopic> found;
  std::vector<EditedTopic> lost;
  std::optional<std::string> measure;
  std::optional<Thresholds> thresholds;
  std::vector<Round> rounds;
  std::vector<std::string> notes;
};

/// Keeps the good topics, brings back those that a person marked in earlier models, and retrains the rest. The
/// vocabulary grows by the words of documents that were appended.
EditReport improve(const std::filesystem::path& root, const ImproveSettings& settings = {},
                   const Context& context = {});

/// One new topic takes the place of these, which are of one level. It is good if they all were.
EditReport merge(const std::filesystem::path& root, const std::vector<std::string>& topics,
                 const std::optional<std::string>& name = {}, const Context& context = {});

EditReport split_apart(const std::filesystem::path& root, const std::string& topic, std::size_t parts,
                       const Context& context = {});

/// Takes words, phrases or tags out of a topic, for as long as it keeps its id.
EditReport ban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
               const Context& context = {});

}  // namespace topicsmith
