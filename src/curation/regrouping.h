#pragma once

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/curation/sink.h"

namespace topicsmith {

/// The sample's documents whose largest subject topic is each of `chosen`, in groups of like ones.
std::vector<DocumentGroups> group_topics(const LevelTrainer& level_trainer, const Level& level,
                                         std::span<const std::size_t> chosen);

}  // namespace topicsmith
