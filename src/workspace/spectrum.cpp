#include "topicsmith/analysis/layout.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {

Spectrum topic_spectrum(const Workspace& workspace, std::optional<int> level_number) {
  const Level& level = workspace.model().levels[workspace.level_index(level_number)];
  std::vector<std::string> ids;
  for (const Topic& topic : level.topics) {
    if (topic.is_live_subject()) ids.push_back(topic.id);
  }
  const TopWordLists words = subject_words(level, workspace.model().dictionary.rows(0), 200);
  const Matrix<double> distances = jaccard_distances(words, words);
  const std::vector<std::size_t> order = spectrum_order(distances);
  Spectrum spectrum;
  for (std::size_t i = 0; i < order.size(); ++i) {
    spectrum.topics.push_back(ids[order[i]]);
    if (i > 0) spectrum.gaps.push_back(distances[order[i - 1]][order[i]]);
  }
  return spectrum;
}

}  // namespace topicsmith
