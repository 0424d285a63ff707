#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct ReportOperation {
  ReportSettings settings;

  void declare(OptionTable& add) {
    add("path", settings.file.path, "The page to write, such as report.html",
        {.flag = "-o,--output", .label = "FILE", .required = true, .names_file = is_always_file});
    add("documents", settings.documents, "Include this many typical documents of each topic, with their text",
        {.most = 20});
    add("by", settings.fields, "Include the topics' shares by this field", {.label = "FIELD"});
    add("force", settings.file.replace, "Replace a file that is there");
  }

  [[nodiscard]] ExportReport run(const Call& call) const {
    return write_report(*call.workspace(), settings, call.context);
  }
};

Operation report_operation() {
  return operation<ReportOperation>("Write the topics as one page to share",
                                    "topicsmith report news -o report.html --by country");
}

}  // namespace topicsmith
