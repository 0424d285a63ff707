#pragma once

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct TopicDetail {
  std::size_t words = 10;  // of each modality
  std::size_t documents = 3;
  std::optional<int> level;  // by default all
};

/// The topics, in the model's order.
TopicList list_topics(const Workspace& workspace, const TopicDetail& detail = {});

/// Without those that repeat a title, as reposts and replies do.
std::vector<TypicalDocument> typical_documents(const Workspace& workspace, std::size_t level, std::size_t topic,
                                               std::size_t count);

/// Or else the start of its text.
std::string short_title(const Document& document);

}  // namespace topicsmith
