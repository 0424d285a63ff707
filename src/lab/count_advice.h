#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/lab/scoring_trainer.h"

namespace topicsmith {

/// A number of topics that is worth training. Two measures are `score`'s, on each topic's ten top words.
struct SuggestedCount {
  int topics = 0;
  std::string detail;                 // broad, medium or fine; best, if it is the one clear answer
  TopicValue coherence;               // document_npmi
  TopicValue exclusivity;             // diversity
  TopicValue stability;               // matched_agreement of the models of two halves of the documents
  std::vector<std::string> verdicts;  // those three in plain words
  std::vector<std::string> names;     // of the largest topics
};

struct CountAdvice {
  std::vector<int> grid;
  std::vector<double> separation;           // along it: the modularity of the documents' clusters
  std::vector<SuggestedCount> suggestions;  // one to three, broad to fine
  bool weak = false;
  std::string summary;
};

/// Cohen's κ of two models' topics for the same documents, once the topics are matched one to one; from 0 to 1.
TopicValue matched_agreement(std::span<const std::size_t> first, std::span<const std::size_t> second);

/// Clusters the documents at each count of the grid, as the spectral start does, and trains only the counts whose
/// clusters best keep neighbours together. With no grid, it takes one that suits the corpus.
CountAdvice advise_on_count(const TrainingCorpus& training_corpus, std::span<const int> grid,
                            const TrainSettings& settings, const Context& context);

}  // namespace topicsmith
