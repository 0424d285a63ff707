#include "topicsmith/workspace/search.h"

#include <limits>
#include <memory>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith::cli {
namespace {

struct SearchArguments {
  std::string workspace;
  std::optional<std::string> text;
  std::optional<std::string> file;
  std::optional<std::string> encoding;
  std::optional<std::string> document;
  SearchSettings settings;
};

SearchResult search(const SearchArguments& arguments, const Context& context) {
  if ((arguments.text ? 1 : 0) + (arguments.file ? 1 : 0) + (arguments.document ? 1 : 0) != 1) {
    throw UsageError("give one query: a text in quotes, --file or --doc");
  }
  if (arguments.encoding && !arguments.file) throw UsageError("--encoding goes with --file");
  const Workspace workspace(arguments.workspace);
  if (arguments.document) return search_document(workspace, *arguments.document, arguments.settings, context);
  const std::string text =
      arguments.file ? read_text_file(*arguments.file, arguments.encoding, context) : arguments.text.value_or("");
  return search_text(workspace, text, arguments.settings, context);
}

void print_hits(Console& console, const SearchResult& result) {
  if (!result.topics.empty()) console.line("Query: {}", shares_text(result.topics));
  int rank = 0;
  for (const Hit& hit : result.hits) {
    const std::string title = hit.title.empty() ? "" : printable(utf8_prefix(hit.title, 400)) + "  ";
    console.line("\n{:2}. {}[{}]  {:.3f}", ++rank, title, printable(hit.id), hit.score);
    if (!hit.snippet.empty()) console.line("    {}", hit.snippet);
    console.line("    Shared: {}", shares_text(hit.topics));
  }
  if (!result.unknown_words.empty()) console.note("Not in the model: " + join(result.unknown_words));
}

}  // namespace

void define_search(Command command) {
  const auto arguments = std::make_shared<SearchArguments>();
  command.workspace(arguments->workspace);
  command.option("TEXT", "", store(arguments->text), "The query, in quotes");
  command.option("--file", "F", store(arguments->file), "A text file as the query; - is standard input");
  command.option("--encoding", "E", store(arguments->encoding), "That file's encoding (default: utf-8)");
  command.option("--doc", "ID", store(arguments->document), "A document of the workspace as the query");
  command.option(
      "-k", "N",
      [arguments](const std::string& text) {
        arguments->settings.hits =
            static_cast<std::size_t>(parse_integer(text, "-k", 1, std::numeric_limits<int>::max()));
      },
      "Hits to show (default: 10)");
  command.number("--level", arguments->settings.level, "Compare topics of this level, from 1 (default: the finest)");
  command.example("topicsmith search news --file query.txt -k 20");
  command.run([arguments](Console& console) {
    const SearchResult result = search(*arguments, console.context());
    if (console.json) {
      console.line("{}", display_json(result));
    } else {
      print_hits(console, result);
    }
    if (result.message) console.note(*result.message);
  });
}

}  // namespace topicsmith::cli
