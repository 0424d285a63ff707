#pragma once

#include "topicsmith/search/assignment.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/editing.h"

namespace topicsmith {

enum class EditReach : std::uint8_t {
  kFewTopics,  // a ban, merge or split, which is local if the corpus is large; see Editor
  kLocal,      // the same, whatever its size
  kLevel,
  kLevelAndNewWords,  // the dictionary gains those of the documents that were appended since the model was made
};

/// An edit of the current model, from opening the workspace to the commit.
class EditChange {
 public:
  EditChange(const std::filesystem::path& root, EditReach reach, const Context& context);

  [[nodiscard]] Editor& editor() { return *editor_; }
  /// Finishes the edit, stores its model and marks, and says what became of each topic.
  EditReport commit(const std::string& command);

  Change change;
  StoredCorpus corpus;
  ModelInfo info;
  EditReport report;

 private:
  [[nodiscard]] bool can_be_local(EditReach reach) const;
  /// Gives the documents to train on.
  Corpus resume_training(EditedModel& edited, bool grow);
  [[nodiscard]] LevelEdit level_edit() const;
  void store_model();
  void describe_topics();

  const Context& context_;
  std::optional<Model> unedited_;  // in a local edit
  std::optional<ScoringTrainer> scoring_trainer_;
  std::optional<Editor> editor_;
};

}  // namespace topicsmith
