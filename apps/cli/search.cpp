#include "topicsmith/workspace/search.h"

#include <memory>

#include "command.h"
#include "hit_printing.h"
#include "options.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/formats/prose/text_rows.h"

namespace topicsmith::cli {
namespace {

struct SearchArguments {
  std::string workspace;
  std::optional<std::string> text;
  std::optional<std::string> file;
  std::optional<std::string> queries;
  std::optional<std::string> encoding;
  FieldRoles fields;
  std::vector<std::pair<std::string, std::string>> tokens;
  SearchRequest request;
  SearchSettings settings;
  bool trec = false;
  bool csv = false;
};

void add_query_options(Command& command, SearchArguments& arguments) {
  command.option("QUERY", "", store(arguments.text), "The query, in quotes");
  command.option("--file", "F", store(arguments.file), "A text file as the query; - is standard input");
  command.repeated("--doc", "ID", append(arguments.request.documents),
                   "A document of the workspace as the query; may be repeated");
  command.repeated("--topic", "ID", append(arguments.request.topics), "A topic as the query; may be repeated");
  command.repeated(
      "--with", "MODALITY=TOKEN",
      [&](const std::string& text) {
        const std::size_t sign = text.find('=');
        if (sign == std::string::npos) throw UsageError("--with takes a modality and a token, such as tags=space");
        arguments.tokens.emplace_back(text.substr(0, sign), text.substr(sign + 1));
      },
      "Add a tag or the like to the query; may be repeated");
  command.repeated("--relevant", "ID", append(arguments.request.relevant), "Find more like this hit; may be repeated");
  command.repeated("--not-relevant", "ID", append(arguments.request.irrelevant), "and fewer like this one");
  command.option("--queries", "F", store(arguments.queries), "Many queries, in any format that documents may have");
  command.repeated("--text", "FIELD", append(arguments.fields.text), "The field of --queries with the prose");
  command.option("--id", "FIELD", store(arguments.fields.id), "and that with the id");
  command.option("--encoding", "E", store(arguments.encoding), "The encoding of --file or --queries (default: utf-8)");
}

void add_ranking_options(Command& command, SearchSettings& settings) {
  add_hits_option(command, settings.hits, "Hits to show (default: 10)");
  command.option(
      "--method", "M", [&](const std::string& text) { settings.method = parse_search_method(text); },
      "auto (default), topics, cascade, bm25 or tfidf");
  command.repeated(
      "--where", "FIELD=VALUE", [&](const std::string& text) { settings.conditions.push_back(Condition::parse(text)); },
      "Only documents with this value; also != < <= > >=, as in 'date>=2024-03'; may be repeated");
  command.option(
      "--since", "DATE", [&](const std::string& text) { settings.conditions.push_back({"date", ">=", text}); },
      "Only documents of this day, month or year and later");
  command.option(
      "--until", "DATE", [&](const std::string& text) { settings.conditions.push_back({"date", "<=", text}); },
      "and earlier");
  command.number("--level", settings.level, "The level of the topics, from 1 (default: the finest)");
  command.option(
      "--measure", "S", [&](const std::string& text) { settings.measure = parse_similarity(text); },
      "For topics: cosine (default), euclidean, manhattan, hellinger, kl or js");
  command.option(
      "--threshold", "X",
      [&](const std::string& text) {
        settings.threshold = parse_number(text);
        if (!settings.threshold || settings.threshold < 0) throw UsageError("--threshold takes a number from 0");
      },
      "For cascade: a topic is strong at X times an even share (default: 1)");
  command.option(
      "--candidates", "N",
      [&](const std::string& text) { settings.candidates = parse_integer(text, "--candidates", 0, 1'000'000'000); },
      "For cascade: keep at least this many at each level (default: 10 for each hit)");
  command.flag("--no-topics", [&] { settings.use_topics = false; }, "For auto: rank by words alone");
}

HitFormat format_of(const SearchArguments& arguments, const Console& console) {
  if ((arguments.trec ? 1 : 0) + (arguments.csv ? 1 : 0) + (console.json ? 1 : 0) > 1)
    throw UsageError("give only one of --json, --trec and --csv");
  if (arguments.trec) return HitFormat::kTrec;
  if (arguments.csv) return HitFormat::kCsv;
  return console.json ? HitFormat::kJson : HitFormat::kText;
}

void run_search(SearchArguments arguments, Console& console) {
  SearchRequest& request = arguments.request;
  const bool has_text = arguments.text || arguments.file || !arguments.tokens.empty();
  const bool names_any =
      request.documents.size() + request.topics.size() + request.relevant.size() + request.irrelevant.size() > 0;
  if ((arguments.text && arguments.file) || (arguments.queries && (has_text || names_any))) {
    throw UsageError("give one query: a text in quotes or --file, or else only --queries");
  }
  if (arguments.encoding && !arguments.file && !arguments.queries)
    throw UsageError("--encoding goes with --file or --queries");
  if ((arguments.fields.id || !arguments.fields.text.empty()) && !arguments.queries)
    throw UsageError("--text and --id name fields of --queries");
  const HitFormat format = format_of(arguments, console);
  SearchSettings& settings = arguments.settings;
  settings.explain = format != HitFormat::kTrec;
  settings.count_duplicates = format != HitFormat::kText;
  const bool ranks_by_level = settings.method == SearchMethod::kTopics || settings.method == SearchMethod::kCascade;
  if (settings.level && !settings.explain && !ranks_by_level)
    throw UsageError("with --trec, --level goes with --method topics or cascade");

  const Workspace workspace(arguments.workspace);
  HitPrinter printer(console, format, std::string(name_of(settings.method)));
  if (arguments.queries) {
    const std::vector<Record> queries = read_queries(
        workspace, {.paths = {*arguments.queries}, .encoding = arguments.encoding, .fields = arguments.fields},
        console.context());
    search_each(
        workspace, queries, settings, [&](const SearchResult& result) { printer.print(result); }, console.context());
  } else {
    if (arguments.file) arguments.text = read_text_file(*arguments.file, arguments.encoding, console.context());
    if (has_text) request.text = query_record(arguments.text.value_or(""), arguments.tokens);
    printer.print(search(workspace, request, settings, console.context()));
  }
  printer.finish();
}

}  // namespace

void define_search(Command command) {
  const auto arguments = std::make_shared<SearchArguments>();
  command.workspace(arguments->workspace);
  add_query_options(command, *arguments);
  add_ranking_options(command, arguments->settings);
  command.flag("--trec", arguments->trec, "Print a TREC run");
  command.flag("--csv", arguments->csv, "Print a table for a spreadsheet");
  command.example("topicsmith search news --file query.txt --since 2024 -k 20");
  command.run([arguments](Console& console) { run_search(*arguments, console); });
}

}  // namespace topicsmith::cli
