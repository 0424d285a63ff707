#include "adjustments.h"

#include "server/workbench.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/desktop.h"
#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/marking.h"

namespace topicsmith::cli {

void shorten_tree(Console& console) {
  if (!console.json && !console.has("--csv") && !console.has("documents"))
    console.typed["documents"] = {parse_count(console.value("words")) == 0 ? "0" : "1"};
}

void adjust_search(Console& console) {
  const bool is_run = console.has("--trec");
  if (is_run && console.has("level") && !is_one_of(ascii_lower(console.value("method")), "topics cascade"))
    throw UsageError("with --trec, --level goes with --method topics or cascade");
  if (is_run) console.typed["explain"] = {"false"};
}

void separate_verdict(Console& console) {
  std::vector<std::string> words = std::exchange(console.typed["topics"], {});
  if (!words.empty() && is_one_of(ascii_lower(words.back()), choices_of(Verdict()).names)) {
    console.typed["verdict"] = {words.back()};
    words.pop_back();
  }
  for (const std::string& word : words) {
    for (const std::string_view id : split(word, ", ")) console.typed["topics"].emplace_back(id);
  }
}

void gather_fields(Console& console) {
  if (!console.has("by") || !console.has("topics")) return;
  for (const std::string& word : std::exchange(console.typed["topics"], {})) {
    const bool is_topic = word.starts_with('t') && parse_count(word.substr(1));
    console.typed[is_topic ? "topics" : "by"].push_back(word);
  }
  if (console.typed["topics"].empty()) console.typed.erase("topics");
}

void minutes_to_seconds(Console& console) {
  if (!console.has("--minutes")) return;
  const double minutes = parse_number(console.value("--minutes")).value_or(0);
  if (minutes <= 0) throw UsageError("--minutes takes a number above 0");
  console.typed["seconds"] = {number_as_typed(minutes * 60)};
}

void require_sheet(Console& console) {
  if (!console.has("path")) throw UsageError("name the file with the grades");
}

void require_output(Console& console) {
  if (!console.json && !console.has("path")) throw UsageError("name the file to write, as in -o labelled.xlsx");
}

void settings_need_methods(Console& console) {
  if (!console.has("--settings")) return;
  if (console.json) throw UsageError("give only one of --json and --settings");
  console.typed["methods"] = {"true"};
}

void show_recipe(Console& console) {
  const std::string name = console.value("recipe", "baseline");
  if (shipped_recipe(name).empty())
    throw UsageError(fmt::format("--show prints a shipped recipe: {}", kShippedRecipes));
  console.write(shipped_recipe(name));
}

void serve(Console& console) {
  const std::optional<std::uint64_t> port = parse_count(console.value("--port", "0"));
  if (!port || *port > 65'535) throw UsageError("--port takes a whole number from 0 to 65535");
  server::Workbench workbench(console.workspace, static_cast<int>(*port));
  console.line("{}", console.json ? R"({"url": )" + display_string(workbench.address()) + "}"
                                  : "Open " + workbench.address() + "\nCtrl-C stops the workbench.");
  console.finish();
  if (!console.json && !console.has("--no-browser") && is_at_desktop()) open_in_browser(workbench.address_for_opener());
  workbench.run(*console.context().cancelled);
}

}  // namespace topicsmith::cli
