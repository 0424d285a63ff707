#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessQueriesOperation {
  InputOptions input;
  Pairs texts;

  void declare(OptionTable& add) {
    declare_input(add, input);
    add("texts", texts, "The queries themselves, by id", {.label = "ID=TEXT", .in_command = false});
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    const auto workspace = call.workspace();
    const auto added = [&](const Assessment& /*earlier*/) {
      std::vector<Record> queries;
      for (const auto& [id, text] : texts) queries.push_back({.id = id, .text = text});
      if (texts.empty()) queries = read_queries(*workspace, with_attachments(input, call.attachments), call.context);
      return Assessment{assessed_queries(queries)};
    };
    return record_assessment(*workspace, added, call.context);
  }
};

Operation assess_queries_operation() {
  return operation<AssessQueriesOperation>("Add queries to assess the search on",
                                           "topicsmith assess news queries queries.jsonl");
}

}  // namespace topicsmith
