#include <memory>

#include "command.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith::cli {

void define_verify(Command command) {
  const auto workspace = std::make_shared<std::string>();
  command.workspace(*workspace);
  command.example("topicsmith verify news");
  command.run([workspace](Console& console) {
    const VerifyReport report = verify(*workspace, console.context());
    if (console.json) console.line("{}", display_json(report));
    for (const std::string& problem : report.problems) console.note(problem);
    if (!report.ok) throw Error(count_of(report.problems.size(), "damaged file"));
    if (console.json) return;
    console.line("All {} files are whole ({:.1f} MB)", report.files, static_cast<double>(report.bytes) / 1e6);
  });
}

}  // namespace topicsmith::cli
