#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessExportOperation {
  std::string folder;
  bool replace = false;

  void declare(OptionTable& add) {
    add("folder", folder, "The folder for the files",
        {.flag = "-o,--output", .label = "DIR", .required = true, .names_file = is_always_file});
    add("force", replace, "Replace files that are there");
  }

  [[nodiscard]] ExportReport run(const Call& call) const {
    return export_assessment(load_assessment(Snapshot::read(call.root)), folder, replace, call.context);
  }
};

Operation assess_export_operation() {
  return operation<AssessExportOperation>("Write the judgements and the runs as TREC files",
                                          "topicsmith assess news export -o trec");
}

}  // namespace topicsmith
