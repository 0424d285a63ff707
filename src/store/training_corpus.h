#pragma once

#include "topicsmith/lab/scoring_trainer.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// The tokens and weights that training with these settings uses.
Dictionary choose_dictionary(const CorpusDescription& about, const Vocabulary& vocabulary,
                             std::span<const std::vector<TokenId>> usable, const TrainSettings& settings,
                             std::shared_ptr<const Boilerplate> boilerplate = nullptr);

/// The user's own, or else none.
SparseMatrix given_cooccurrences(const Snapshot& snapshot, const StoredCorpus& corpus, const Dictionary& dictionary);

/// Documents as training weighs them, and a dictionary that is counted on them so.
struct WeighedCorpus {
  /// For a new model. Throws if there are no documents.
  static WeighedCorpus choose(const StoredCorpus& corpus, const TrainSettings& settings, const Context& context);
  /// For further training of a model that has this dictionary. It gains the terms and the boilerplate of
  /// the last `appended` documents.
  static WeighedCorpus resume(const StoredCorpus& corpus, const Dictionary& dictionary, std::size_t appended,
                              const Context& context);

  Corpus documents;
  Dictionary dictionary;
};

/// What a workspace gives to train on. The corpus must outlive it.
struct StoredTrainingCorpus : WeighedCorpus {
  StoredTrainingCorpus(const Snapshot& snapshot, const StoredCorpus& stored, const TrainSettings& settings,
                       const Context& context);

  [[nodiscard]] TrainingCorpus training_corpus() const {
    return {documents, corpus.vocabulary, corpus.description.analyzer, dictionary, cooccurrences};
  }

  const StoredCorpus& corpus;
  SparseMatrix cooccurrences;
};

std::vector<LevelInfo> describe_training(std::span<const TrainedLevel> levels);

}  // namespace topicsmith
