#pragma once

#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"
#include "topicsmith/measures/coherence.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

/// The places of a level's live subject topics, which are those that are judged.
std::vector<std::size_t> live_subject_places(const Level& level);

/// Those topics × the words of the main modality. Throws if there is not the memory to compare them.
Matrix<float> subjects_by_words(const Level& level, std::size_t words);

enum class TopicDistance : std::uint8_t { kL2, kCosine, kHellinger, kJensenShannon };

/// Between each row of `a` and each of `b`. Jensen–Shannon's is the root of the divergence.
Matrix<double> topic_distances(MatrixView<const float> a, MatrixView<const float> b, TopicDistance distance,
                               const Context& context);

/// Koltcov's. A is the set of φ_wt > factor / W; E = −ln(Σ_A φ / T), S = ln(|A| / WT).
struct Entropies {
  double shannon;    // S
  TopicValue renyi;  // (E − T S) / (T − 1)

  /// From Σ_A φ and |A|.
  static Entropies of(double mass, double cells, std::size_t words, std::size_t topics);
};
Entropies entropies(MatrixView<const float> topics, double factor);

/// Arun's: the symmetric KL divergence between Φ's singular values and the topics' sizes, both sorted and normalised.
double spectral_divergence(MatrixView<const float> topics, std::vector<double> sizes, const Context& context);

/// A topic's words with p(t|w) ≥ the threshold.
struct Kernel {
  double size = 0;
  double purity = 0;    // Σ φ_wt
  double contrast = 0;  // the mean p(t|w)
};
std::vector<Kernel> kernels_of(const Level& level, std::size_t words, double threshold);

/// For each topic, the sum of its 30 largest φ_wt (ln φ_wt − mean_s ln φ_ws).
std::vector<double> blei_lafferty(MatrixView<const float> topics);

}  // namespace topicsmith
