#pragma once

#include "topicsmith/lab/scoring_trainer.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// The tokens and weights that training with these settings uses.
Dictionary choose_dictionary(const StoredCorpus& corpus, const TrainSettings& settings);
Dictionary choose_dictionary(const CorpusDescription& about, const Vocabulary& vocabulary,
                             std::span<const std::vector<TokenId>> usable, const TrainSettings& settings);

/// The user's own, or else none.
SparseMatrix given_cooccurrences(const Snapshot& snapshot, const StoredCorpus& corpus, const Dictionary& dictionary);

/// What a workspace gives to train on. The corpus must outlive it.
struct StoredTrainingCorpus {
  /// Throws if there are no documents.
  StoredTrainingCorpus(const Snapshot& snapshot, const StoredCorpus& stored, const TrainSettings& settings);

  [[nodiscard]] TrainingCorpus training_corpus() const {
    return {corpus.documents, corpus.vocabulary, corpus.description.analyzer, dictionary, cooccurrences};
  }

  const StoredCorpus& corpus;
  Dictionary dictionary;
  SparseMatrix cooccurrences;
};

std::vector<LevelInfo> describe_training(std::span<const TrainedLevel> levels);

}  // namespace topicsmith
