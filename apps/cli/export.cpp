#include "topicsmith/workspace/export.h"

#include <memory>

#include "command.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith::cli {

void define_export(Command command) {
  struct Arguments {
    std::string workspace;
    std::string folder;
    ExportSettings settings;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  command.required("-o,--output", "DIR", arguments->folder, "The folder for the tables");
  command.number("--level", arguments->settings.level, "The level, from 1 (default: the finest)");
  command.flag("--force", arguments->settings.replace, "Replace tables that are there");
  command.example("topicsmith export news -o tables");
  command.run([arguments](Console& console) {
    arguments->settings.folder = arguments->folder;
    const ExportReport report = export_tables(Workspace(arguments->workspace), arguments->settings, console.context());
    if (console.json) {
      console.line("{}", display_json(report));
      return;
    }
    for (const std::string& file : report.files) console.line("{}", printable(file));
    if (report.empty_documents == 0) return;
    console.note("Note: theta.csv has uniform rows for " +
                 count_of(static_cast<double>(report.empty_documents), "empty document") +
                 ", flagged in documents.csv");
  });
}

}  // namespace topicsmith::cli
