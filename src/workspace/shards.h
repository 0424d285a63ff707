#pragma once

#include <tuple>

#include "topicsmith/model/cluster.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/build.h"

namespace topicsmith {

// Training on documents that stay on other machines. Whoever moves the bytes between them, such as Dask, needs no
// knowledge of the model: shards are read, their vocabularies absorbed into one, and then each pass adds their
// counters.

/// Some documents' counts, by their own vocabulary or by a model's rows.
struct Shard {
  std::vector<std::string> ids;
  SparseMatrix counts;
  std::vector<std::pair<std::string, std::string>> files;  // of their segment, by name, until its phrases are found

  [[nodiscard]] SparseMatrix rows(std::span<const std::size_t> documents) const;
  [[nodiscard]] std::string packed() const;
  static Shard unpack(std::string_view bytes);
};

/// What the shards so far have.
struct Census {
  Vocabulary vocabulary;
  std::uint64_t documents = 0;
  std::optional<bool> prose;  // unknown while there are no documents

  void absorb(const Census& other);
  [[nodiscard]] std::string packed() const;
  static Census unpack(std::string_view bytes);
};

/// How a shard's ids join those of the others.
struct IdRules {
  bool refuses_repeats = false;              // otherwise a repeated id is renamed
  std::optional<std::string> number_prefix;  // if the documents had no ids, and got their numbers
};

/// Its phrases, if they are wanted, are left to shard_phrases.h. `scratch` is an empty folder.
std::tuple<Shard, Census, IdRules> read_shard(const ImportSettings& settings, const std::filesystem::path& scratch,
                                              const Context& context = {});

/// The shard's ids after `start` documents of other shards, which have used those of the rows `repeats`.
std::vector<std::string> ids_in_whole(const Shard& shard, const std::optional<std::string>& number_prefix,
                                      std::uint64_t start, const std::vector<std::size_t>& repeats);

/// A model of no levels, with the dictionary that one machine would choose.
Model blank_model(const Census& whole, const ImportSettings& import_settings, const TrainSettings& settings);

/// Weighted, and in the model's terms. `own` is the shard's census.
Shard encode_shard(const Shard& shard, const Census& own, const Model& blank);

// A pass's step and counts travel packed.
std::string packed(const ClusterStep& step);
ClusterCounts unpack_counts(std::string_view counts);
/// count_for_cluster over an encoded shard.
std::string count_shard(const Shard& shard, const Model& blank, std::string_view step, const Context& context = {});
std::string add_counts(std::string_view first, std::string_view second);

Mixtures fit_shard(const Shard& shard, const Model& model, const Level& level, const Context& context = {});

/// Trains as `build` would, and stores the model in a workspace that has no documents yet.
WorkspaceInfo train_on_cluster(const std::filesystem::path& root, const Census& whole,
                               const ImportSettings& import_settings, const TrainSettings& settings,
                               const Cluster& cluster, const Context& context = {});

}  // namespace topicsmith
