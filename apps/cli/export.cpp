#include "topicsmith/workspace/export.h"

#include <memory>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void print_export(Console& console, const ExportReport& report) {
  for (const std::string& file : report.files) console.line("{}", printable(file));
  if (report.empty_documents == 0) return;
  console.note("Note: " + count_of(report.empty_documents, "empty document") + " got uniform rows");
}

}  // namespace

void define_export(Command command) {
  struct Arguments {
    std::string workspace;
    std::string folder;
    ExportSettings settings;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  command.required("-o,--output", "DIR", arguments->folder, "The folder for the files");
  command.option(
      "--format", "F", [arguments](const std::string& text) { arguments->settings.format = parse_export_format(text); },
      "The model as csv (default) or bigartm; the documents as vw or uci");
  command.number("--level", arguments->settings.level, "The level, from 1 (default: the finest)");
  command.flag("--force", arguments->settings.replace, "Replace files that are there");
  command.example("topicsmith export news -o tables");
  command.run([arguments](Console& console) {
    arguments->settings.folder = arguments->folder;
    print_report(console, export_files(arguments->workspace, arguments->settings, console.context()), print_export);
  });
}

}  // namespace topicsmith::cli
