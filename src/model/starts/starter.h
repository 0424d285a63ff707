#pragma once

#include <optional>

#include "topicsmith/model/growing_samples.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/seeds.h"
#include "topicsmith/model/starts/divided_start.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {

/// Makes the start of each level. What the levels share is computed when it is first needed.
class Starter {
 public:
  /// The collection and the context must outlive it.
  Starter(const Collection& collection, std::size_t max_topics, std::uint64_t seed, const Context& context)
      : collection_(collection), max_topics_(max_topics), seed_(seed), context_(context), samples_(collection) {}

  [[nodiscard]] std::size_t max_topics() const { return max_topics_; }
  const Sample& sample() { return sample_ ? *sample_ : sample_.emplace(collection_, context_); }
  const Collection& sampled(std::size_t documents) { return samples_.of_size(documents, context_); }
  const SpectralStart& spectral() {
    return spectral_ ? *spectral_ : spectral_.emplace(sample(), max_topics_, seed_, context_);
  }

  /// For dense rows: the first counters, at any scale.
  void fill_counters(const LevelPlan& plan, const Seeds& seeds, MatrixView<double> n_wt);
  /// For sparse rows: texts from the sample, whose counts make the first counters. Of inherited topics, only the empty
  /// ones matter. `parents` is the level above, or null.
  GroupedTexts groups(const LevelPlan& plan, const Level* parents);

 private:
  /// The sample's documents × subject topics.
  SparseMatrix memberships(const LevelPlan& plan);
  /// A rough level to divide, where the one above is too broad or there is none.
  Level broader_than(const LevelPlan& plan);
  /// words × subject topics, not normalised. A column may be zeros.
  Matrix<float> word_counts(const LevelPlan& plan);
  Matrix<float> inherited_counts(const LevelPlan& plan);
  Matrix<float> counts_beside(const LevelPlan& plan, MatrixView<const double> n_wt);
  void mix_in(MatrixView<const float> counts, std::size_t modality, const LevelPlan& plan,
              MatrixView<double> n_wt) const;

  const Collection& collection_;
  std::size_t max_topics_;
  std::uint64_t seed_;
  const Context& context_;
  GrowingSamples samples_;
  std::optional<Sample> sample_;
  std::optional<SpectralStart> spectral_;
};

}  // namespace topicsmith
