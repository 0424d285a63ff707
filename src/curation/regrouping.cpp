#include "topicsmith/curation/regrouping.h"

#include <algorithm>

#include "topicsmith/measures/likelihood.h"

namespace topicsmith {

std::vector<DocumentGroups> group_topics(const LevelTrainer& level_trainer, const Level& level,
                                         std::span<const std::size_t> chosen) {
  const ScoringTrainer& scoring_trainer = level_trainer.scoring_trainer();
  const Context quiet = level_trainer.context().silent();
  Starter& starter = level_trainer.starter(subject_count(level.topics));
  const std::vector<std::size_t>& sampled = starter.sample().documents;
  const std::size_t count = std::min(sampled.size(), 2 * subject_count(level.topics));
  const std::vector<std::size_t> clusters = starter.spectral().clusters(count, 1, quiet);
  std::vector<DocumentGroups> groups(chosen.size(), DocumentGroups(count));
  const auto visit = [&](std::size_t document, std::span<const float> theta) {
    const auto row = std::ranges::lower_bound(sampled, document);
    const auto topic = std::ranges::find(chosen, largest_subject(theta, level.topics));
    if (row == sampled.end() || *row != document || topic == chosen.end()) return;
    const auto d = static_cast<std::size_t>(row - sampled.begin());
    groups[static_cast<std::size_t>(topic - chosen.begin())][clusters[d]].push_back(d);
  };
  fit_documents(scoring_trainer.collection(), scoring_trainer.blank_model(), level, visit, quiet);
  return groups;
}

}  // namespace topicsmith
