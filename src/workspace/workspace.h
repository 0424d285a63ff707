#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "topicsmith/analysis/population.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/search/reader_pool.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/verification.h"
#include "topicsmith/workspace/embedders.h"
#include "topicsmith/workspace/info.h"

namespace topicsmith {

struct MapMemory;

/// A trained workspace, opened for reading. It keeps showing the revision that it opened, and many threads may use it.
class Workspace {
 public:
  explicit Workspace(const std::filesystem::path& root) : Workspace(Snapshot::read(root)) {}
  /// An encoder is loaded when a new text first needs it, by `embedders` if those are given.
  explicit Workspace(const Snapshot& snapshot, std::shared_ptr<Embedders> embedders = nullptr);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  [[nodiscard]] const StoredCorpus& corpus() const { return corpus_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const ModelInfo& model_info() const { return model_info_; }
  [[nodiscard]] const TopicIndex& index(std::size_t level) const { return indexes_[level]; }
  [[nodiscard]] const Assignment& assignment() const { return *assignment_; }
  [[nodiscard]] const IndexedCorpus& indexed() const { return *indexed_; }
  [[nodiscard]] ReaderPool& readers() const { return readers_; }
  [[nodiscard]] MapMemory& map_memory() const { return *map_memory_; }
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

  [[nodiscard]] std::size_t level_index(std::optional<int> level) const;
  /// What a person typed, as the documents would have it.
  [[nodiscard]] Record as_query(Record record) const;
  /// The breakdown must outlive the result.
  [[nodiscard]] Population population(const Breakdown& breakdown, const Context& context) const;

 private:
  Snapshot snapshot_;
  ModelInfo model_info_;
  Model model_;
  StoredCorpus corpus_;
  IndexPieces word_pieces_;
  WordIndex words_;
  std::vector<TopicIndex> indexes_;
  std::optional<Assignment> assignment_;
  std::optional<IndexedCorpus> indexed_;
  std::optional<LazyClusters> clusters_;
  mutable ReaderPool readers_;
  std::shared_ptr<MapMemory> map_memory_;
};

/// That of its folder, even if the path is `.` or ends in a slash.
std::string workspace_name(const std::filesystem::path& root);

/// Reads every stored byte, of earlier versions too, unless they are pruned.
VerifyReport verify(const std::filesystem::path& root, const Context& context = {});

}  // namespace topicsmith
