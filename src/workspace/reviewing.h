#pragma once

#include "topicsmith/workspace/editing.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct LikeTopic {
  std::string id;
  double likeness = 0;  // Σ min(p, q) / Σ max(p, q) over the top words
};

struct ReviewedTopic {
  std::string id;
  std::string name;
  std::optional<double> coherence;  // document_npmi
  std::string grade;                // of that: low, fair, high or unknown
  std::vector<LikeTopic> alike;     // the likest first
  std::vector<std::string> banned;
};

struct ReviewSheet {
  std::string quality;                // of the level, as a sentence
  std::vector<ReviewedTopic> topics;  // the live subject topics, the least coherent first
};

/// What a person needs to go through a level's topics. The model is named as for find_model.
ReviewSheet review(const Workspace& workspace, const std::optional<std::string>& model = {},
                   std::optional<int> level = {}, const Context& context = {});

/// Lets banned words, phrases or tags back into a topic.
EditReport unban(const std::filesystem::path& root, const std::string& topic, const std::vector<std::string>& words,
                 const Context& context = {});

}  // namespace topicsmith
