#include <algorithm>
#include <cmath>

#include "topicsmith/analysis/layout.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

DocumentMap document_map(const Workspace& workspace, std::optional<int> level, const Context& context) {
  const TopicIndex& index = workspace.index(workspace.level_index(level));
  const std::vector<Topic>& topics = workspace.model().levels[workspace.level_index(level)].topics;
  std::vector<std::size_t> sample = spread_sample(index.size(), 1500);
  std::erase_if(sample, [&](std::size_t d) { return index.norms()[d] == 0; });
  Matrix<float> roots(sample.size(), index.subjects());
  std::vector<float> shares;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    index.subject_shares(sample[row], shares);
    std::ranges::transform(shares, roots[row].begin(), [](float share) { return std::sqrt(share); });
  }
  DocumentMap map;
  for (const auto [x, y] : plane_layout(roots, context)) {
    const std::size_t number = sample[map.points.size()];
    const Document document = workspace.corpus().documents[number];
    map.points.push_back({std::string(document.id()), short_title(document),
                          topics[largest_subject(index.theta(number), topics)].id, x, y});
  }
  return map;
}

struct DocumentMapOperation {
  std::optional<int> level;

  void declare(OptionTable& add) { declare_level(add, level); }

  [[nodiscard]] DocumentMap run(const Call& call) const { return document_map(*call.workspace(), level, call.context); }
};

Operation document_map_operation() {
  return operation<DocumentMapOperation>("Place up to 1,500 documents on a plane by their topics");
}

}  // namespace topicsmith
