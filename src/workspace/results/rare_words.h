#pragma once

#include "topicsmith/workspace/topics.h"

namespace topicsmith {

/// Takes out of the topics' words, tags and machine-made names whatever fewer than three documents have, since such a
/// word may be a person's name. Copies, the passages of one text and the months of one client count as one document.
void hide_rare_words(TopicList& list, const Workspace& workspace, const Context& context);

}  // namespace topicsmith
