#include "topicsmith/workspace/methods/lineage.h"

#include <algorithm>

#include "topicsmith/store/json_struct.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

Lineage::Lineage(const Snapshot& snapshot) : snapshot_(snapshot), timeline_(snapshot) {
  find_parents();
  // Parts are numbered in order, so no earlier step has a corpus that is newer than the first of these documents.
  const PartId first_segment = snapshot.description(kCorpusPart).first_segment();
  const auto has_them = [&](std::size_t number) {
    return revision(number).parts.at(std::string(kCorpusPart.role)) > first_segment;
  };
  const auto first = std::ranges::find_if(path, has_them);
  first_import = first == path.end() ? path.front() : *first;
  find_training();
}

void Lineage::find_parents() {
  std::vector<std::optional<std::size_t>> states;  // by step: itself, or the earlier one that it only returned to
  std::optional<std::size_t> state;
  for (const std::size_t number : timeline_.visits) {
    if (number == states.size()) {
      parents_.push_back(state);
      const HistoryStep& own = step(number);
      if (own.command == "restore") {
        state = states.at(parse_count(split(own.summary).back()).value_or(number) - 1);
      } else if (own.command != "assess") {
        state = number;
      }
      states.push_back(state);
    }
    state = states[number];
  }
  for (; state; state = parents_[*state]) path.push_back(*state);
  std::ranges::reverse(path);
}

void Lineage::find_training() {
  for (std::optional<std::size_t> at = path.back(); at;) {
    const std::string& command = step(*at).command;
    std::optional<std::size_t> earlier = parent(*at);
    if (makes_model(*at)) {
      training = *at;
      if (command == "use") {
        earlier = maker_of_used(*at);
      } else if (is_one_of(command, "build train tune bank") || (command == "import" && model(*at).info.source)) {
        earlier.reset();
      } else if (command != "import") {
        edits.push_back(*at);
      }
    }
    at = earlier;
  }
  std::ranges::reverse(edits);
}

std::optional<std::size_t> Lineage::maker_of_used(std::size_t number) const {
  const Json given = options(number);
  const Json name = given.is_object() ? given.value("model", Json()) : Json();
  for (std::size_t earlier = 0; earlier < number; ++earlier) {
    const std::optional<std::int64_t> version = step(earlier).version;
    if (version && (name == *version || name == std::to_string(*version))) return earlier;
  }
  return std::nullopt;
}

Json Lineage::options(std::size_t number) const { return Json::parse(revision(number).call.options.value_or("null")); }

bool Lineage::makes_model(std::size_t number) const {
  const std::optional<std::size_t> before = parent(number);
  return step(number).version && step(number).command != "restore" &&
         (!before || step(*before).version != step(number).version);
}

ModelDescription Lineage::model(std::size_t number) const {
  return kModelPart.description(*snapshot_.find(kModelPart, revision(number)));
}

TrainSettings settings_as_trained(const ModelInfo& model) {
  TrainSettings settings = model.settings;
  if (model.source || !settings.topics.empty()) return settings;
  for (const LevelInfo& level : model.levels) settings.topics.push_back(level.topics);
  return settings;
}

}  // namespace topicsmith
