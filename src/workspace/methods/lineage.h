#pragma once

#include <optional>
#include <vector>

#include "topicsmith/store/stored_model.h"
#include "topicsmith/store/timeline.h"

namespace topicsmith {

/// The steps of the history that led to the current state, and what each was for. They count from 0, as in a Timeline.
class Lineage {
 public:
  /// The workspace must have a model.
  explicit Lineage(const Snapshot& snapshot);

  [[nodiscard]] std::size_t size() const { return timeline_.history.steps.size(); }
  [[nodiscard]] const HistoryStep& step(std::size_t number) const { return timeline_.history.steps[number]; }
  [[nodiscard]] const Revision& revision(std::size_t number) const { return timeline_.revisions[number]; }
  /// The step whose state it changed.
  [[nodiscard]] std::optional<std::size_t> parent(std::size_t number) const { return parents_[number]; }
  /// Null if they were not kept.
  [[nodiscard]] Json options(std::size_t number) const;
  [[nodiscard]] bool makes_model(std::size_t number) const;
  /// The step that made the version which a `use` chose, if that is known.
  [[nodiscard]] std::optional<std::size_t> maker_of_used(std::size_t number) const;
  /// Of the model that a step left, even if that is pruned.
  [[nodiscard]] ModelDescription model(std::size_t number) const;

  std::vector<std::size_t> path;   // from the first step to the current one, without what was taken back
  std::size_t first_import = 0;    // of the current documents
  std::size_t training = 0;        // that the current model stems from
  std::vector<std::size_t> edits;  // that made the current model of it

 private:
  void find_parents();
  void find_training();

  Snapshot snapshot_;
  Timeline timeline_;
  std::vector<std::optional<std::size_t>> parents_;
};

/// With the counts of topics that a training came to, where the user left them open.
TrainSettings settings_as_trained(const ModelInfo& model);

}  // namespace topicsmith
