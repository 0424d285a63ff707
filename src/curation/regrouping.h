#pragma once

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/curation/sink.h"

namespace topicsmith {

/// What a regrouping does with a subject topic's documents.
enum class Fate : std::uint8_t {
  kFrozen,    // they stay, and others may join them
  kWhole,     // they stay together, and may join others
  kCut,       // they are cut into groups, which may each join others
  kLeftOut,   // they start no topic, and the topic's place is free
  kReserved,  // it has none, and its place is not to be filled
};

/// A sample of the documents, with all the corrected ones, and their neighbours, found without the words that are sunk.
class Regrouper {
 public:
  /// For a level of so many subject topics.
  Regrouper(const LevelTrainer& level_trainer, std::size_t subjects);
  Regrouper(const Regrouper&) = delete;
  Regrouper& operator=(const Regrouper&) = delete;

  [[nodiscard]] const Sample& sample() const { return sample_; }
  /// Between the sample's rows.
  [[nodiscard]] const SparseMatrix& neighbours() const { return space_.neighbours(); }
  /// For each subject topic, the sample's rows whose largest it is.
  [[nodiscard]] DocumentGroups documents_of(const Level& level) const;
  /// Up to three groups of like documents.
  [[nodiscard]] DocumentGroups cut(const std::vector<std::size_t>& documents, std::uint64_t seed) const;

  /// New starts for the subject topics, of which `level` has the first. Some are cut, and then the groups with the most
  /// links between them are joined, until there are as many as places. So the parts of a mixture take the places that
  /// twins give up, or join the topics of their subjects. Then each document follows its neighbours.
  /// Gives the word counts of each place's documents. A topic that is still whole keeps its place, and with
  /// `keeps_words` its own column too.
  [[nodiscard]] PhiColumns regroup(const Level& level, std::span<const Fate> fates, std::uint64_t seed,
                                   bool keeps_words = false) const;

 private:
  [[nodiscard]] PhiColumns count_words(std::span<const std::size_t> grouping, std::size_t groups, bool sparse) const;

  const ScoringTrainer& scoring_trainer_;
  Context context_;
  Sample sample_;
  SpectralStart space_;
  Matrix<float> points_;
};

}  // namespace topicsmith
