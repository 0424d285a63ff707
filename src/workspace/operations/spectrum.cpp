#include "topicsmith/analysis/layout.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

Spectrum topic_spectrum(const Workspace& workspace, std::optional<int> level_number) {
  const Level& level = workspace.model().levels[workspace.level_index(level_number)];
  const std::vector<std::size_t> places = live_subject_places(level);
  const TopWordLists words = subject_words(level, workspace.model().dictionary.rows(0), 200);
  const Matrix<double> distances = jaccard_distances(words, words);
  const std::vector<std::size_t> order = spectrum_order(distances);
  Spectrum spectrum;
  for (std::size_t i = 0; i < order.size(); ++i) {
    spectrum.topics.push_back(level.topics[places[order[i]]].id);
    if (i > 0) spectrum.gaps.push_back(distances[order[i - 1]][order[i]]);
  }
  return spectrum;
}

struct SpectrumOperation {
  std::optional<int> level;

  void declare(OptionTable& add) { declare_level(add, level); }

  [[nodiscard]] Spectrum run(const Call& call) const { return topic_spectrum(*call.workspace(), level); }
};

Operation spectrum_operation() {
  return operation<SpectrumOperation>("Put the topics in an order in which neighbours are alike");
}

}  // namespace topicsmith
