#pragma once

#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/editing.h"

namespace topicsmith {

/// One edit of one level of the current model, from opening the workspace to the commit.
class Editor {
 public:
  /// With `grow`, the dictionary gains the words of the documents that were appended since the model was made.
  Editor(const std::filesystem::path& root, bool grow, const Context& context);

  /// Call one of these first.
  void open_level(std::optional<int> level);
  /// Opens the level of a live subject topic, and gives its place there.
  std::size_t open_topic(const std::string& id);

  [[nodiscard]] const Snapshot& snapshot() const { return change_.state(); }
  [[nodiscard]] const StoredCorpus& corpus() const { return corpus_; }
  [[nodiscard]] const Dictionary& dictionary() const { return scoring_trainer_->dictionary(); }
  [[nodiscard]] const Level& level() const { return model_.levels[level_]; }
  [[nodiscard]] std::size_t height() const { return model_.levels.size() - 1 - level_; }
  [[nodiscard]] std::size_t known_documents() const { return known_documents_; }
  [[nodiscard]] LevelTrainer level_trainer() { return level_trainer_of(level_); }

  /// Makes the level of `topics`, as `trained` left it if they were trained, and commits. A topic with no id is new,
  /// and one with no name gets one. Marks follow the topics' verdicts.
  EditReport finish(const std::string& command, std::optional<TrainedLevel> trained);
  /// Commits the marks alone.
  EditReport finish_unchanged(const std::string& command);

  ModelInfo info;
  Ledger ledger;
  Drafts topics;                                // of the level, with their marks
  Drafts before;                                // as they were
  Drafts rejected;                              // that a score marked bad, and that are in no model version
  std::map<std::string, std::size_t> restored;  // by id, the marks that move to a topic which has no id yet
  EditReport report;

 private:
  LevelTrainer level_trainer_of(std::size_t level);
  Drafts marked_drafts(std::size_t level);
  void take_in_new_words(std::size_t level);
  void give_ids();
  void update_marks(PartId part);
  void store_rejected();
  EditReport commit(const std::string& command);

  const Context& context_;
  Change change_;
  StoredCorpus corpus_;
  Model model_;
  std::size_t known_documents_ = 0;
  bool has_grown_ = false;
  std::optional<ScoringTrainer> scoring_trainer_;
  std::size_t level_ = 0;
};

}  // namespace topicsmith
