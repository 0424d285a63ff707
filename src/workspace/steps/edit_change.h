#pragma once

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/editing.h"

namespace topicsmith {

/// An edit of the current model, from opening the workspace to the commit.
class EditChange {
 public:
  /// With `grow`, the dictionary gains the words of the documents that were appended since the model was made.
  EditChange(const std::filesystem::path& root, bool grow, const Context& context);

  [[nodiscard]] Editor& editor() { return *editor_; }
  /// Finishes the edit, stores its model and marks, and says what became of each topic.
  EditReport commit(const std::string& command);

  Change change;
  StoredCorpus corpus;
  ModelInfo info;
  EditReport report;

 private:
  void describe_topics();

  const Context& context_;
  std::optional<ScoringTrainer> scoring_trainer_;
  std::optional<Editor> editor_;
};

}  // namespace topicsmith
