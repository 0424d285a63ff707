#include "topicsmith/store/stored_corrections.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

CorrectionList describe_corrections(const Workspace& workspace, std::span<const DocumentCorrection> corrections) {
  const Corpus& corpus = workspace.corpus().documents;
  const std::vector<Topic>& leaves = workspace.model().levels.back().topics;
  CorrectionList list;
  for (const DocumentCorrection& correction : corrections) {
    CorrectedDocument& shown = list.corrections.emplace_back(CorrectedDocument{correction.document});
    if (const auto leaf = correction.place_in(leaves)) {
      shown.topic = leaves[*leaf].id;
      shown.name = leaves[*leaf].name;
    } else if (!correction.topics.empty()) {
      shown.topic = correction.topics.back();
      shown.state = CorrectionState::kTopicGone;
    }
    if (const auto number = corpus.find(correction.document)) {
      shown.title = short_title(corpus[*number]);
      if (const MainTopic own = workspace.assignment().by_model(*number); own.exists())
        shown.model_topic = leaves[static_cast<std::size_t>(own.leaf)].id;
    } else {
      shown.state = CorrectionState::kDocumentGone;
    }
  }
  return list;
}

CorrectionList list_corrections(const Workspace& workspace) {
  return describe_corrections(workspace, load_corrections(workspace.snapshot()));
}

struct CorrectionsOperation {
  static CorrectionList run(const Call& call) { return list_corrections(*call.workspace()); }
};

Operation corrections_operation() {
  return operation<CorrectionsOperation>("List the documents whose topics you have corrected",
                                         "topicsmith assign news");
}

}  // namespace topicsmith
