#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/verification.h"
#include "topicsmith/workspace/reports.h"

namespace topicsmith {

/// A trained workspace, opened for reading. It keeps showing the revision that it opened, and many threads may use it.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& root) : Workspace(Snapshot::read(root)) {}
  explicit Workspace(const Snapshot& snapshot);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  [[nodiscard]] const StoredCorpus& corpus() const { return corpus_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const ModelInfo& model_info() const { return model_info_; }
  [[nodiscard]] const TopicIndex& index(std::size_t level) const { return indexes_[level]; }
  [[nodiscard]] const IndexedCorpus& indexed() const { return *indexed_; }
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

  [[nodiscard]] std::size_t level_index(std::optional<int> level) const;

 private:
  Snapshot snapshot_;

  Model model_;
  ModelInfo model_info_;
  StoredCorpus corpus_;
  WordIndex words_;
  std::vector<TopicIndex> indexes_;
  std::optional<IndexedCorpus> indexed_;
};

/// Users count levels from 1, and by default mean the finest.
std::size_t level_index(const Model& model, std::optional<int> level);

/// From the catalogue alone, so it is quick and needs no model.
WorkspaceInfo describe(const Snapshot& snapshot);

/// Reads every stored byte, of earlier versions too, unless they are pruned.
VerifyReport verify(const std::filesystem::path& root, const Context& context = {});

/// Up to `count` topics, largest first, without those that weigh under a hundredth of the total.
std::vector<TopicShare> largest_topics(std::span<const double> weights, std::span<const Topic> topics,
                                       std::size_t count);

std::vector<WeightedWord> as_words(std::span<const WeightedToken> tokens, const Dictionary& dictionary);

}  // namespace topicsmith
