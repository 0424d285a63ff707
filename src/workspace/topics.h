#pragma once

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct TopicDetail {
  std::size_t words = 10;  // of each modality
  std::size_t documents = 3;
};

/// Every topic of every level, in the model's order.
TopicList list_topics(const Workspace& workspace, const TopicDetail& detail = {});

}  // namespace topicsmith
