#pragma once

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/banking.h"

namespace topicsmith {

/// A workspace opened to train models for its bank, or from it.
struct BankChange {
  BankChange(const std::filesystem::path& root, TrainSettings model, const Context& context);

  /// The bank of this workspace or another, in these documents' terms.
  Bank load(const Snapshot& snapshot) { return load_bank(snapshot, level_trainer.dictionary(), notes); }
  /// `report` has what only the caller knows.
  BankReport commit(Bank bank, BankReport report);

  TrainSettings settings;
  Change change;
  StoredCorpus corpus;
  ScoringTrainer scoring_trainer;
  LevelTrainer level_trainer;
  std::vector<std::string> notes;
};

}  // namespace topicsmith
