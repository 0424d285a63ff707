#include "topicsmith/model/level_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/starts/communities.h"

namespace topicsmith {
namespace {

constexpr std::uint64_t kGroupsFrom = 100;  // documents; with fewer, each has much of the corpus for neighbours

/// Whether the settings count on certain topics or levels, which only the size foretells.
bool names_topics_or_levels(const TrainSettings& settings) {
  const auto is_numbered = [](const std::string& name) { return !is_one_of(name, "all subject background"); };
  const auto is_tied = [&](const RegularizerSpec& spec) {
    return spec.level || (spec.sparsity && spec.acts_on_theta()) ||
           std::holds_alternative<HierarchySparsing>(spec.kind) || std::ranges::any_of(spec.topics, is_numbered);
  };
  return settings.parent_weight || std::ranges::any_of(settings.regularizers, is_tied) ||
         std::ranges::any_of(settings.seeded_topics, [](const SeededTopic& topic) { return topic.level.has_value(); });
}

LevelChoice chosen_because(std::vector<int> topics, std::string_view reason) {
  std::string note = fmt::format(
      "chose {}{} {}. Set another number with ‹topics›; count suggests some", count_of(topics.back(), "topic"),
      topics.size() > 1 ? fmt::format(", under {} broad ones,", topics.front()) : "", reason);
  return {std::move(topics), std::move(note)};
}

}  // namespace

LevelChoice choose_levels(const TrainSettings& settings, std::uint64_t documents,
                          FunctionRef<const SparseMatrix&()> neighbours, const Context& context) {
  const std::vector<int> by_size = default_levels(documents);
  const int usual = by_size.back();
  constexpr std::string_view kBySize = "by the number of documents";
  if (settings.model != ModelKind::kAuto) return chosen_because({usual}, kBySize);
  if (documents < kGroupsFrom || by_size.size() > 2 || names_topics_or_levels(settings) ||
      settings.start.value_or(StartKind::kSpectral) != StartKind::kSpectral) {
    return chosen_because(by_size, kBySize);
  }
  const auto [broad, medium, fine] = find_communities(neighbours(), context);
  if (medium.separation.modularity() < kClearModularity)
    return chosen_because(by_size, fmt::format("{}, which fall into no clear groups", kBySize));

  // Thousands of real texts mostly divide as well at any scale. A tree by their groups then agrees less with their
  // labels than the usual one, and search loses by fewer fine topics.
  const bool is_tree = by_size.size() > 1;
  if (is_tree && 10 * broad.count < 9 * medium.count)
    return chosen_because(by_size, fmt::format("{}, which divide well in more than one way", kBySize));

  const int most = std::max(usual, std::min(3 * usual, 100));
  const int seeded = std::min(static_cast<int>(settings.seeded_topics.size()) + 1, most);
  const int finest = std::clamp(medium.count, std::max({is_tree ? usual : usual / 4, 3, seeded}), most);
  std::vector<int> topics{finest};
  if (is_tree) topics.insert(topics.begin(), 2 * medium.count <= finest ? std::max(2, medium.count) : finest / 5);
  std::string reason = fmt::format("since similar documents fall into about {}", count_of(medium.count, "group"));
  if (std::ranges::count(topics, medium.count) == 0) {
    reason += fmt::format(", which is too {} for {}", finest > medium.count ? "few" : "many",
                          count_of(documents, "document"));
  }
  return chosen_because(topics, reason);
}

}  // namespace topicsmith
