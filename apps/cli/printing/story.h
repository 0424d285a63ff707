#pragma once

#include "console.h"
#include "topicsmith/workspace/reviewing.h"
#include "topicsmith/workspace/story.h"

namespace topicsmith::cli {

void print_models(Console& console, const ModelList& list);
void print_story(Console& console, const Story& story);
void print_review(Console& console, const ReviewSheet& sheet);

}  // namespace topicsmith::cli
