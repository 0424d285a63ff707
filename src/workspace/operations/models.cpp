#include <algorithm>
#include <ranges>
#include <set>

#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/story/members.h"
#include "topicsmith/workspace/story/narrator.h"

namespace topicsmith {
namespace {

constexpr std::size_t kTopicsOnCard = 5;

/// By original, the newest version that holds it and can be made current.
std::map<std::int64_t, std::int64_t> usable_versions(const Snapshot& snapshot, const Narrator& narrator) {
  std::map<std::int64_t, std::int64_t> usable;
  for (const auto& [number, version] : narrator.versions) {
    const Part& part = *snapshot.find(kModelPart, narrator.lineage.revision(version.step));
    if (!part.pruned && is_for_current_documents(snapshot, part)) usable[version.original] = number;
  }
  return usable;
}

/// The originals that were taken back, or that a later edit has gone on from.
std::set<std::int64_t> superseded_versions(const Narrator& narrator) {
  std::set<std::int64_t> superseded;
  for (const auto& [number, version] : narrator.versions) {
    if (narrator.lineage.step(version.step).undone) {
      superseded.insert(number);
    } else if (version.edited_from) {
      superseded.insert(*version.edited_from);
    } else if (version.original != number) {
      superseded.erase(version.original);
    }
  }
  return superseded;
}

/// At the last step that had the version, so that they are the names that it was left with.
std::vector<std::string> largest_topic_names(const Narrator& narrator, std::int64_t version, bool is_current) {
  const Lineage& lineage = narrator.lineage;
  std::size_t last = narrator.versions.at(version).step;
  for (std::size_t step = last; step < lineage.size(); ++step) {
    if (lineage.step(step).version == version && !lineage.step(step).undone) last = step;
  }
  if (is_current) last = lineage.path.back();
  std::vector<Topic> topics = lineage.model(last).levels.back().topics;
  std::erase_if(topics, [](const Topic& topic) { return !topic.is_live_subject(); });
  std::ranges::stable_sort(topics, std::greater(), &Topic::mass);
  std::vector<std::string> names;
  for (const Topic& topic : topics | std::views::take(kTopicsOnCard))
    names.push_back(narrator.topic_name(last, topic.id));
  return names;
}

}  // namespace

ModelList list_models(const std::filesystem::path& root, bool all) {
  const Snapshot snapshot = Snapshot::read(root);
  const Narrator narrator(snapshot);
  const std::optional<std::int64_t> current = narrator.lineage.step(narrator.lineage.path.back()).version;
  std::map<std::int64_t, std::int64_t> usable = usable_versions(snapshot, narrator);
  if (current) usable[narrator.versions.at(*current).original] = *current;
  const std::set<std::int64_t> superseded = superseded_versions(narrator);
  std::map<std::size_t, std::string> sentences;  // by step: the cards of one model share most
  ModelList list;
  for (const auto& [original, version] : usable | std::views::reverse) {
    if (!all && version != current && superseded.contains(original)) continue;
    const HistoryStep& made = narrator.lineage.step(narrator.versions.at(original).step);
    ModelCard card{version,
                   narrator.name(version),
                   !narrator.given_name(version).empty(),
                   version == current,
                   made.time,
                   made.topics,
                   largest_topic_names(narrator, version, version == current)};
    for (std::optional at = original; at; at = narrator.versions.at(*at).edited_from) {
      const std::size_t step = narrator.versions.at(*at).step;
      if (!sentences.contains(step)) sentences[step] = narrator.sentence(step);
      card.done.push_back(sentences[step]);
    }
    std::ranges::reverse(card.done);
    list.models.push_back(std::move(card));
  }
  return list;
}

struct ModelsOperation {
  bool all = false;

  void declare(OptionTable& add) { add("all", all, "Every version, also those that were edited further or undone"); }

  [[nodiscard]] ModelList run(const Call& call) const { return list_models(call.root, all); }
};

Operation models_operation() {
  return operation<ModelsOperation>("List the models by name, with what was done to each", "topicsmith models news");
}

}  // namespace topicsmith
