#pragma once

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/model/collection.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// Documents with a dictionary that is counted on them, ready for EM. It cannot move, as its parts refer to each other.
struct TrainingSet {
  TrainingSet(Corpus documents, const Vocabulary& corpus_vocabulary, Dictionary tokens, const BlockLimits& limits,
              const Context& context);
  TrainingSet(const TrainingSet&) = delete;
  TrainingSet& operator=(const TrainingSet&) = delete;
  ~TrainingSet() = default;

  Corpus corpus;
  const Vocabulary& vocabulary;
  Dictionary dictionary;
  Collection collection;
};

/// A random division of a corpus. The draws of one seed hold out different documents, as far as they go.
struct Division {
  Corpus kept;
  Corpus held_out;

  static Division of(const Corpus& corpus, double held_share, std::uint64_t seed, std::size_t draw = 0);
};

}  // namespace topicsmith
