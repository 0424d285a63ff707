#include "topicsmith/workspace/story/narrator.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/methods/wording.h"

namespace topicsmith {

std::string topic_counts_in_words(std::span<const int> topics) {
  if (topics.size() < 2) return count_of(topics.empty() ? 0 : topics.front(), "topic");
  if (topics.size() == 2) return fmt::format("{} broad and {} fine topics", topics[0], with_commas(topics[1]));
  return fmt::format("{} topics in {} levels", with_commas(topics.back()), topics.size());
}

std::string Narrator::naming_summary(std::int64_t version, const std::string& name) {
  return fmt::format("#{} {}", version, name);
}

std::pair<std::int64_t, std::string> read_naming(const std::string& summary) {
  const std::size_t space = std::min(summary.find(' '), summary.size());
  const std::uint64_t version = parse_count(trim(std::string_view(summary).substr(0, space), "#")).value_or(0);
  return {static_cast<std::int64_t>(version), std::string(trim(std::string_view(summary).substr(space)))};
}

Narrator::Narrator(const Snapshot& snapshot) : lineage(snapshot), snapshot_(snapshot) {
  for (std::size_t number = 0; number < lineage.size(); ++number) {
    const HistoryStep& step = lineage.step(number);
    if (step.version && !versions.contains(*step.version)) add_version(number);
    if (step.command != "rename" || step.undone) continue;
    const auto [version, name] = read_naming(step.summary);
    if (versions.contains(version)) given_[versions.at(version).original] = name;
  }
  give_usual_names();
}

void Narrator::add_version(std::size_t step) {
  const HistoryStep& own = lineage.step(step);
  const std::int64_t number = own.version.value_or(0);
  Version version{step, number};
  if (own.command == "use") {
    if (const auto maker = lineage.maker_of_used(step))
      version.original = versions.at(lineage.step(*maker).version.value_or(0)).original;
  } else if (!is_one_of(own.command, "build import train tune bank") && own.parent && versions.contains(*own.parent)) {
    version.edited_from = versions.at(*own.parent).original;
  }
  versions.emplace(number, std::move(version));
}

// Trainings that would have one name are numbered in order, so a name never changes with later steps.
void Narrator::give_usual_names() {
  std::map<std::string, std::vector<std::int64_t>> bearers;
  for (auto& [number, version] : versions) {
    if (version.original != number) continue;
    std::int64_t trained = number;
    while (const auto earlier = versions.at(trained).edited_from) trained = *earlier;
    const std::string& command = lineage.step(versions.at(trained).step).command;
    std::string name = topic_counts_in_words(lineage.step(version.step).topics);
    if (command == "bank") name += " from the bank";
    if (command == "tune") name += ", tuned";
    if (version.edited_from) name += ", edited";
    std::vector<std::int64_t>& others = bearers[name];
    if (std::ranges::count(others, trained) == 0) others.push_back(trained);
    const auto place = std::ranges::find(others, trained) - others.begin();
    version.usual_name = place == 0 ? name : fmt::format("{} ({})", name, place + 1);
  }
}

std::string Narrator::given_name(std::int64_t version) const {
  for (std::optional at = versions.at(version).original; at; at = versions.at(*at).edited_from) {
    if (const auto found = given_.find(*at); found != given_.end()) return found->second;
  }
  return "";
}

std::string Narrator::name(std::int64_t version) const {
  const std::string given = given_name(version);
  return given.empty() ? versions.at(versions.at(version).original).usual_name : given;
}

bool Narrator::is_pruned(std::int64_t version) const {
  return snapshot_.find(kModelPart, lineage.revision(versions.at(version).step))->pruned;
}

std::string Narrator::topic_name(std::optional<std::size_t> step, const std::string& id) const {
  const Part* model = step ? snapshot_.find(kModelPart, lineage.revision(*step)) : nullptr;
  if (model == nullptr) return id;
  std::string topic = id;
  const Part* ledger = snapshot_.find(kLedgerPart, lineage.revision(*step));
  if (ledger != nullptr && !ledger->pruned) {
    for (const Mark& mark : snapshot_.records(kLedgerPart, *ledger).marks) {
      if (mark.id != id && (mark.part != model->id || mark.topic != id)) continue;
      if (!mark.name.empty()) return mark.name;
      topic = mark.topic;
    }
  }
  const auto [names, is_new] = topic_names_.try_emplace(model->id);
  if (is_new) {
    for (const Level& level : kModelPart.description(*model).levels) {
      for (const Topic& each : level.topics) names->second[each.id] = each.name;
    }
  }
  const std::string& name = names->second[topic];
  return name.empty() ? topic : name;
}

}  // namespace topicsmith
