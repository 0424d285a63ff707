#pragma once

#include "topicsmith/curation/level_trainer.h"

namespace topicsmith {

/// The mean of the topics, weighted by their masses.
Draft merged(std::span<const Draft> topics);

/// Replaces a topic by `parts` new ones, which start from groups of its documents and are trained with all the others
/// frozen. `level` is what `topics` make now. Throws if it has too few documents.
TrainedLevel split_topic(const LevelTrainer& level_trainer, const Level& level, const Vocabulary& vocabulary,
                         Drafts& topics, std::size_t topic, std::size_t parts);

/// Takes the topic's banned words, and the phrases that hold them, out of it. Throws if it has no other word.
void apply_bans(Draft& topic, const Dictionary& dictionary);

}  // namespace topicsmith
