#pragma once

#include "topicsmith/store/json_struct.h"
#include "topicsmith/workspace/story.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(ModelCard, version, name, is_named, current, time, topics, largest, done)
TOPICSMITH_MEMBERS(ModelList, models)
TOPICSMITH_MEMBERS(StoryStep, step, command, sentence, time, version, made_from, undone, current, pruned)
TOPICSMITH_MEMBERS(Story, total, steps, undo)

}  // namespace topicsmith
