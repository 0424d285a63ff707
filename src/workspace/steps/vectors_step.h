#pragma once

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/build.h"

namespace topicsmith {

/// Gives an import's documents their sentence vectors, or with no new documents gives the stored ones others.
class VectorsStep {
 public:
  /// Before the documents are read, so that what cannot work is refused at once. `input` is null if there are none.
  VectorsStep(const ImportSettings& settings, const CorpusDescription& stored, Input* input, const Context& context);

  /// After they are read into `corpus`, which is not stored here. Vectors of `before` are reused. Returns how many
  /// texts were encoded.
  std::uint64_t run(Change& change, const Snapshot& before, StoredCorpus& corpus, Reading& reading);

 private:
  void check_append(const VectorsInfo& stored) const;
  void prepare_encoder(const CorpusDescription& stored);
  void store_table(Change& change, StoredCorpus& corpus, std::size_t first) const;
  std::uint64_t store_encoded(Change& change, const Snapshot& before, StoredCorpus& corpus, std::size_t first,
                              Reading& reading) const;

  const ImportSettings& settings_;
  const Context& context_;
  std::shared_ptr<Embedders> embedders_;
  bool appends_;
  // One of these three, or none if there is nothing to do.
  std::shared_ptr<const VectorTable> table_;
  LoadedEncoder source_;  // or a function, with no name
  bool awaits_language_ = false;
};

/// The model that `auto` chooses, by the option `language` and a sample of the texts.
std::string_view choose_usual_model(const std::string& language, std::span<const std::string> texts);

/// A line for a build whose texts are short and have no vectors.
std::optional<std::string> encoder_advice(const Snapshot& snapshot);

}  // namespace topicsmith
