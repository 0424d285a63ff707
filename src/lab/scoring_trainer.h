#pragma once

#include <optional>

#include "topicsmith/measures/scorer.h"
#include "topicsmith/model/trainer.h"
#include "topicsmith/model/training_set.h"

namespace topicsmith {

/// A corpus with the tokens that its models are to have. It only refers to its parts.
struct TrainingCorpus {
  const Corpus& corpus;
  const Vocabulary& vocabulary;
  const AnalyzerSettings& analyzer;
  const Dictionary& dictionary;
  const SparseMatrix& cooccurrences;  // the user's own, or none
};

/// Where models are trained and scored: on all the documents, or on some with the others held out.
class ScoringTrainer {
 public:
  /// Without `limits`, it keeps the blocks that the settings have room for.
  ScoringTrainer(const TrainingCorpus& training_corpus, std::optional<Division> division, const TrainSettings& settings,
                 const Context& context, const std::optional<BlockLimits>& limits = {});

  /// See Trainer::train. `trained` gets what each level's training reports.
  Model train(const TrainSettings& settings, std::span<const Level> earlier = {},
              std::vector<TrainedLevel>* trained = nullptr);
  [[nodiscard]] Trainer& trainer() { return trainer_; }
  [[nodiscard]] const Collection& collection() const { return set_.collection; }
  [[nodiscard]] const Dictionary& dictionary() const { return set_.dictionary; }
  [[nodiscard]] bool has_word_order() const { return texts_.has_order(); }
  /// A model of no levels yet.
  [[nodiscard]] const Model& blank_model() const { return blank_; }
  /// For a level of a model that was trained here.
  [[nodiscard]] Evidence evidence(const Model& model, const Level& level) const;

 private:
  Context context_;
  std::optional<Corpus> held_out_;
  TrainingSet set_;
  Corpus judged_ = set_.corpus.subset(judged_documents(set_.corpus.size()));
  Texts texts_;  // of those
  Model blank_{set_.dictionary, set_.corpus.size()};
  std::optional<Texts> held_out_texts_;
  Trainer trainer_;
};

}  // namespace topicsmith
