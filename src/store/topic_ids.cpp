#include "topicsmith/store/topic_ids.h"

#include <fmt/core.h>

#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/returning.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// The current one, or else the one that was set aside last, as by a new import. Null if there has been none.
const Part* last_model(const Snapshot& snapshot) {
  if (const Part* current = snapshot.find(kModelPart)) return current;
  const std::vector<Revision> revisions = snapshot.revisions();
  for (const Revision& revision : revisions | std::views::reverse) {
    if (const Part* part = snapshot.find(kModelPart, revision)) return part;
  }
  return nullptr;
}

/// "3 are new (t21, t22, t23)".
std::string tell_of(std::span<const std::string> ids, std::string_view what) {
  constexpr std::size_t kListed = 8;
  const std::string count = fmt::format("{} {} {}", ids.size(), ids.size() == 1 ? "is" : "are", what);
  return ids.empty() || ids.size() > kListed ? count : fmt::format("{} ({})", count, join(ids));
}

}  // namespace

std::vector<std::string> keep_topic_ids(const Change& change, Model& model, ModelInfo& info, const Context& context) {
  const Part* part = last_model(change.state());
  if (part == nullptr) return {};
  const auto recognize = [&](const Model& earlier) {
    Model renamed = model;  // Φ is shared
    Returns returns =
        recognize_returns(earlier, info.settings.regularizers, open_ledger(change).last_topic, renamed, context);
    model = std::move(renamed);
    return returns;
  };
  std::vector<std::string> notes;
  std::optional<Returns> returns;
  try {
    if (!part->pruned) returns = recognize(load_model_as_stored(change.state(), *part));
  } catch (const DamageError& error) {  // training is how such a workspace is mended
    notes.push_back(fmt::format("the last model's topics cannot be compared: {}", error.what()));
  }
  if (!returns) returns = recognize({model.dictionary});
  for (LevelInfo& level : info.levels) {
    for (SeedSupport& seeds : level.seeds) seeds.topic = returns->ids.at(seeds.topic);
  }
  notes.push_back(fmt::format("{} came back with {}, {} and {}", count_of(returns->back, "topic"),
                              returns->back == 1 ? "its id" : "their ids", tell_of(returns->found, "new"),
                              tell_of(returns->lost, "gone")));
  if (!returns->reused.empty()) {
    notes.push_back(fmt::format(
        "a regulariser names {}, by place in the new model, so there the id no longer means the earlier topic",
        join(returns->reused)));
  }
  return notes;
}

}  // namespace topicsmith
