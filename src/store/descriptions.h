#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/model/seeds.h"
#include "topicsmith/model/settings.h"

// What the catalogue says of a corpus and of a model, as `info` shows it.
namespace topicsmith {

struct ModalityInfo {
  std::string name;
  double tokens = 0;             // total weight of those that pass the frequency filter
  std::uint64_t vocabulary = 0;  // different tokens that pass it
  std::uint64_t dropped = 0;     // and that do not
};

/// Another tool's dictionary or co-occurrences.
struct TableInfo {
  std::uint64_t terms = 0;
  std::uint64_t pairs = 0;
  std::uint64_t documents = 0;  // that a dictionary was gathered on
};

/// Where the documents' sentence vectors are from.
struct VectorsInfo {
  std::optional<std::string> encoder;   // its name on the hub, or its folder; none if they are the user's own
  std::optional<std::string> revision;  // the hub's commit
  std::string checksum;                 // of the encoder, or of the vectors that the user first gave
  std::uint64_t dimensions = 0;
  std::uint64_t documents = 0;  // that have any
  std::uint64_t passages = 0;
};

struct CorpusInfo {
  std::uint64_t documents = 0;
  std::uint64_t empty = 0;       // with no token at all
  std::uint64_t duplicates = 0;  // with the text of an earlier one
  double tokens = 0;
  std::uint64_t vocabulary = 0;
  std::optional<std::string> language;  // none for given tokens
  std::vector<ModalityInfo> modalities;
  std::optional<TableInfo> dictionary;
  std::optional<TableInfo> cooccurrences;
  bool profiles = false;       // the documents are clients
  bool own_tokenizer = false;  // a function of the user's made the tokens, so queries need it too
  std::optional<VectorsInfo> vectors;
};

struct LevelInfo {
  int topics = 0;
  int background = 0;
  int dead = 0;
  std::uint64_t empty_documents = 0;  // with no token that the level explains
  std::vector<double> perplexities;   // of the training documents, at each pass
  bool converged = false;
  double unexplained = 0;   // the share of the training tokens with p(w|d) = 0
  double phi_sparsity = 0;  // the share of zeros among the subject topics
  double theta_sparsity = 0;
  std::vector<SeedSupport> seeds;
};

struct ModelInfo {
  std::int64_t version = 0;
  std::optional<std::int64_t> parent;
  TrainSettings settings;
  std::vector<LevelInfo> levels;
  std::uint64_t terms = 0;
  bool own_regularizer = false;  // a function of the user's took part, so more training needs it too
  bool uses_vectors = false;
  bool edited = false;                    // since it was trained with these settings
  std::optional<std::uint64_t> arrived;   // the documents that had ever come when it last learned their words
  std::optional<std::uint64_t> distinct;  // the documents that `train` read, with a large set of copies as one
  std::optional<std::string> source;      // the name of the file, if another tool trained it
};

}  // namespace topicsmith
