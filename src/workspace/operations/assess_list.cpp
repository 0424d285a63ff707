#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessListOperation {
  static QueryList run(const Call& call) {
    const Assessment assessment = load_assessment(Snapshot::read(call.root));
    return {assessment.queries, assessment.answers.size(), assessment.judgements.size()};
  }
};

Operation assess_list_operation() { return operation<AssessListOperation>("List the queries of the assessment"); }

}  // namespace topicsmith
