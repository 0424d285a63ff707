#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"

// A workspace's models and history, as a person would tell them.
namespace topicsmith {

struct ModelCard {
  std::int64_t version = 0;
  std::string name;  // the user's, or else what it is
  bool is_named = false;
  bool current = false;
  std::int64_t time = 0;             // of its training or last edit, in seconds since 1970
  std::vector<int> topics;           // by level
  std::vector<std::string> largest;  // the names of some topics of the finest level
  std::vector<std::string> done;     // its training and each edit since, as sentences
};

struct ModelList {
  std::vector<ModelCard> models;  // newest first
};

/// Each model as its last edit left it, or with `all` every version. Only those that `use` would take.
ModelList list_models(const std::filesystem::path& root, bool all = false);

/// The name stays with the model through its edits. An empty one takes it off. Returns the models.
ModelList rename_model(const std::filesystem::path& root, std::int64_t version, const std::string& name,
                       const Context& context = {});

struct StoryStep {
  std::int64_t step = 0;
  std::string command;
  std::string sentence;  // names are in “ ”
  std::int64_t time = 0;
  std::optional<std::int64_t> version;    // of the model that it left
  std::optional<std::int64_t> made_from;  // the version before, if it made a model and both can still be opened
  bool undone = false;
  bool current = false;
  bool pruned = false;
};

struct Story {
  std::int64_t total = 0;
  std::vector<StoryStep> steps;   // newest first
  std::optional<StoryStep> undo;  // what `undo` would take back, if that leaves a model
};

/// The last so many steps of the history.
Story tell_story(const std::filesystem::path& root, std::size_t last);

}  // namespace topicsmith
