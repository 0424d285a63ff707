#pragma once

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// Every topic in the model's order, with up to `words` tokens of each modality.
TopicList list_topics(const Workspace& workspace, std::size_t words = 10);

}  // namespace topicsmith
