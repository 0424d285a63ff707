#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "topicsmith/curation/level_trainer.h"

namespace topicsmith {

/// A model as an edit finds it.
struct EditedModel {
  Model model;
  std::int64_t part = 0;                       // the stored model that it is, as marks name it
  std::set<std::string> seeded;                // the ids of the topics that began as seed words
  std::optional<std::size_t> known_documents;  // that it was trained on, if it has just gained the words of more
  /// The documents that have a topic, by the index. It is set for a local edit; see Editor.
  std::function<std::vector<std::size_t>(TopicPlace)> documents_with;
};

/// A person's word that a document belongs to a live subject topic of the finest level.
struct Lesson {
  std::size_t document;
  std::string topic;  // its id
};

/// One edit of one level of a model, and of the marks. Open a level, change `topics`, and finish.
///
/// A local edit is a ban, merge or split on a large corpus. It reads only the topics that it opens and their documents:
/// the other drafts have no columns, and those topics keep their masses and links.
class Editor {
 public:
  /// The ledger's last ids must be past the model's. The trainer has the model's dictionary. It, the settings and the
  /// context must outlive the editor.
  Editor(EditedModel edited, Ledger marks, ScoringTrainer& scoring_trainer, const TrainSettings& settings,
         const Context& context);

  /// From 0.
  void open_level(std::size_t level);
  /// Opens the level of a live subject topic, and gives its place there.
  std::size_t open_topic(const std::string& id);

  [[nodiscard]] const Model& model() const { return edited_.model; }
  [[nodiscard]] std::int64_t part() const { return edited_.part; }
  [[nodiscard]] std::size_t known_documents() const { return edited_.known_documents.value_or(0); }
  [[nodiscard]] const Dictionary& dictionary() const { return scoring_trainer_.dictionary(); }
  [[nodiscard]] std::size_t level_number() const { return level_; }
  [[nodiscard]] const Level& level() const { return model().levels[level_]; }
  [[nodiscard]] std::size_t height() const { return model().levels.size() - 1 - level_; }
  [[nodiscard]] LevelTrainer level_trainer() const { return level_trainer_of(level_); }

  [[nodiscard]] bool is_local() const { return static_cast<bool>(edited_.documents_with); }
  /// In a local edit, by the topic's place in `before`.
  [[nodiscard]] std::vector<std::size_t> documents_with(std::size_t topic) const {
    return edited_.documents_with({level_, topic});
  }

  /// The user has replaced the topic, so it must not come back, nor count as bad in what is made of it.
  void retire(const std::string& id);
  /// Has the other levels give up the words that marks have sunk: those above at once, and the rest at the finish.
  void spread_sink();
  /// Gives a mark to the topic at that place, which has no id yet.
  void mark_new(std::size_t topic, Mark mark) { restored[ledger.add(std::move(mark)).id] = topic; }
  /// Makes the level of `topics`, and ties it to the others. A topic with no id is new, and one with no name gets one.
  /// Marks follow the topics' verdicts. `store` keeps the rejected topics that no model has, and gives their part.
  void finish(FunctionRef<std::int64_t(const Level&)> store);

  Ledger ledger;
  Drafts topics;                                  // of the level, with their marks
  Drafts before;                                  // as they were
  std::optional<TrainedLevel> trained;            // if the edit trained them
  Drafts rejected;                                // that a score marked bad
  std::map<std::string, std::size_t> restored;    // by id, the marks that move to a topic which has no id yet
  std::multimap<std::string, std::size_t> heirs;  // by a replaced topic's id, the places of those that are made of it
  std::vector<Lesson> lessons;                    // to learn, if the open level is the finest
  bool taught = false;                            // so Φ has changed since any training
  bool marks_only = false;                        // the model stays as it is

 private:
  [[nodiscard]] LevelTrainer level_trainer_of(std::size_t level) const;
  Drafts marked_drafts(std::size_t level);
  void update_level(std::size_t level);
  void mark_rejected(FunctionRef<std::int64_t(const Level&)> store);
  void give_ids();
  void make_level();
  void patch_level();
  void give_names();
  void update_marks();

  EditedModel edited_;
  ScoringTrainer& scoring_trainer_;
  const TrainSettings& settings_;
  const Context& context_;
  std::size_t level_ = 0;
  bool has_sunk_words_ = false;
};

}  // namespace topicsmith
