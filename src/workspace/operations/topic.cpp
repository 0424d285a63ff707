#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

TopicView view_topic(const Workspace& workspace, const std::string& id, std::size_t documents) {
  const TopicPlace place = find_topic(workspace.model(), id);
  const Dictionary& dictionary = workspace.model().dictionary;
  TopicView view{.main_modality = dictionary.tokens().modalities().front(),
                 .documents = typical_documents(workspace, place.level, place.topic, documents)};
  const Level& level = workspace.model().levels[place.level];
  const auto is_own = [&](std::size_t row) { return is_own_term(level, place.topic, dictionary, row); };
  const std::vector<float> phi = level.phi.column(place.topic, dictionary.size());
  for (std::size_t m = 0; m < dictionary.shown_modalities(); ++m) {
    view.terms[dictionary.tokens().modalities()[m]] = relevant_terms(phi, dictionary, dictionary.rows(m), is_own);
  }
  return view;
}

struct TopicOperation {
  std::string id;
  std::size_t documents = 10;

  void declare(OptionTable& add) {
    add("id", id, "The topic's id", {.required = true});
    add("documents", documents, "Typical documents, up to 20", {.most = 20});
  }

  [[nodiscard]] TopicView run(const Call& call) const { return view_topic(*call.workspace(), id, documents); }
};

Operation topic_operation() { return operation<TopicOperation>("Show a topic's terms and typical documents"); }

}  // namespace topicsmith
