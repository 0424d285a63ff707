#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct ReportOperation {
  static constexpr bool kIsHeavy = true;

  ReportSettings settings;

  void declare(OptionTable& add) {
    add("path", settings.file.path, "The page to write, such as report.html",
        {.flag = "-o,--output", .label = "FILE", .required = true, .names_file = is_always_file});
    declare_findings(add, settings.findings);
    add("force", settings.file.replace, "Replace a file that is there");
  }

  [[nodiscard]] ExportReport run(const Call& call) const {
    return write_report(*call.workspace(), settings, call.context);
  }
};

Operation report_operation() {
  return operation<ReportOperation>("Write the findings, figures and method as one page to share or print",
                                    "topicsmith report news -o report.html --by country");
}

}  // namespace topicsmith
