#include "command.h"
#include "topicsmith/api/page.h"
#include "topicsmith/store/json.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {

void define_report(Command command) {
  struct Arguments {
    std::string workspace;
    std::string path;
    ReportSettings settings;
  };
  const auto arguments = std::make_shared<Arguments>();
  ReportSettings& settings = arguments->settings;
  command.workspace(arguments->workspace);
  command.required("-o,--output", "FILE", arguments->path, "The page to write, such as report.html");
  command.option(
      "--documents", "N",
      [&](const std::string& text) {
        settings.documents = static_cast<std::size_t>(parse_integer(text, "--documents", 0, 20));
      },
      "Include this many typical documents of each topic, with their text (default: none)");
  command.repeated("--by", "FIELD", append(settings.fields),
                   "Include the topics' shares by this field; may be repeated");
  command.flag("--force", settings.file.replace, "Replace a file that is there");
  command.example("topicsmith report news -o report.html --by country");
  command.run([arguments](Console& console) {
    arguments->settings.file.path = arguments->path;
    const ExportReport report = write_report(Workspace(arguments->workspace), arguments->settings, console.context());
    console.line("{}", console.json ? display_json(report) : printable(report.files.front()));
  });
}

}  // namespace topicsmith::cli
