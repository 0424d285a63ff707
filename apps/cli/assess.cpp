#include "topicsmith/workspace/assess.h"

#include <memory>

#include "assessment_printing.h"
#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

struct AssessArguments {
  std::string workspace;
  std::string file;
  std::string assessor;
  std::string query;
  std::string folder;
  std::optional<std::string> queries;
  std::optional<std::string> encoding;
  std::optional<double> seconds;
  std::vector<std::string> documents;
  AnswerSources sources;
  std::size_t depth = 10;
  std::size_t pool_depth = 20;
  bool replace = false;
};
using Shared = std::shared_ptr<AssessArguments>;

void record(Command step, const Shared& arguments,
            std::function<Assessment(const Workspace&, const Assessment&, const Context&)> make) {
  step.run([arguments, make = std::move(make)](Console& console) {
    const auto added = [&](const Workspace& workspace, const Assessment& earlier) {
      return make(workspace, earlier, console.context());
    };
    const AssessmentCounts counts = record_assessment(arguments->workspace, added, console.context());
    console.line("{}", console.json ? display_json(counts)
                                    : fmt::format("Queries: {}. Lists of results: {}. Judgements: {}.", counts.queries,
                                                  counts.answers, counts.judgements));
  });
}

void add_source_options(Command& step, AssessArguments& arguments) {
  step.repeated(
      "--method", "M", [&](const std::string& text) { arguments.sources.methods.push_back(parse_search_method(text)); },
      "A method to run; may be repeated (default: all five, unless --run is given)");
  step.repeated("--run", "F", append(arguments.sources.runs), "Another system's TREC run; may be repeated");
}

void define_recording_steps(Command& command, const Shared& arguments) {
  Command queries = command.step("queries", "Add queries");
  queries.required("FILE", "", arguments->file, "In any format that documents may have");
  record(queries, arguments, [arguments](const Workspace& workspace, const Assessment&, const Context& context) {
    return Assessment{assessed_queries(read_queries(workspace, {{arguments->file}}, context))};
  });

  Command found = command.step("found", "First task: record what an assessor found on their own");
  found.required("--assessor", "NAME", arguments->assessor, "Who searched");
  found.required("--query", "ID", arguments->query, "For what");
  found.option(
      "--minutes", "X",
      [arguments](const std::string& text) {
        arguments->seconds = parse_number(text).value_or(0) * 60;
        if (arguments->seconds <= 0) throw UsageError("--minutes takes a number above 0");
      },
      "How long it took");
  found.arguments("DOCUMENT", arguments->documents, "The ids of the documents");
  record(found, arguments, [arguments](const Workspace&, const Assessment&, const Context&) {
    return Assessment{
        .answers = {found_by(arguments->assessor, arguments->query, arguments->documents, arguments->seconds)}};
  });

  Command pool = command.step("pool", "Run the methods on the queries, and keep their hits for judging");
  add_source_options(pool, *arguments);
  record(pool, arguments, [arguments](const Workspace& workspace, const Assessment& earlier, const Context& context) {
    return Assessment{.answers = gather_answers(arguments->sources, workspace, earlier.queries, true, context)};
  });

  Command judge = command.step("judge", "Second task: record an assessor's grades");
  judge.required("--assessor", "NAME", arguments->assessor, "Who judged");
  judge.required("FILE", "", arguments->file, "A filled sheet, or TREC judgements");
  judge.option("--encoding", "E", store(arguments->encoding), "Its encoding (default: utf-8)");
  record(judge, arguments, [arguments](const Workspace&, const Assessment&, const Context& context) {
    return Assessment{.judgements =
                          read_assessor_judgements(arguments->file, arguments->assessor, arguments->encoding, context)};
  });
}

void define_reading_steps(Command& command, const Shared& arguments) {
  Command sheet = command.step("sheet", "Print what an assessor has still to judge, blind, as CSV");
  sheet.required("--assessor", "NAME", arguments->assessor, "Who will judge");
  add_hits_option(sheet, arguments->pool_depth, "Hits of each method (default: 20)");
  sheet.run([arguments](Console& console) {
    const std::vector<PoolItem> items =
        items_to_judge(Workspace(arguments->workspace), arguments->assessor, arguments->pool_depth);
    console.write(console.json ? "{\"items\":" + display_json(items) + "}\n" : judging_sheet(items));
  });

  Command save = command.step("export", "Write the judgements and the runs as TREC files");
  save.required("-o,--output", "DIR", arguments->folder, "The folder for the files");
  save.flag("--force", arguments->replace, "Replace files that are there");
  save.run([arguments](Console& console) {
    const ExportReport report = export_assessment(load_assessment(Snapshot::read(arguments->workspace)),
                                                  arguments->folder, arguments->replace, console.context());
    console.line("{}", console.json ? display_json(report) : printable(join(report.files)));
  });

  Command score = command.step("score", "Score methods or runs against ready judgements, and store nothing");
  score.required("--qrels", "F", arguments->file, "TREC judgements");
  score.option("--queries", "F", store(arguments->queries), "The queries to run the methods on");
  add_source_options(score, *arguments);
  add_hits_option(score, arguments->depth, "Hits that precision, recall and nDCG look at (default: 10)");
  score.run([arguments](Console& console) {
    const Workspace workspace(arguments->workspace);
    std::optional<InputOptions> queries;
    if (arguments->queries) queries = {{*arguments->queries}};
    const AssessmentReport report = score_against_qrels(workspace, arguments->file, queries, arguments->sources,
                                                        arguments->depth, console.context());
    print_report(console, report, print_assessment);
  });

  const auto report = [arguments](Console& console) {
    print_report(console, assessment_report(Snapshot::read(arguments->workspace), arguments->depth), print_assessment);
  };
  Command summary = command.step("report", "Score the methods and the assessors (the default)");
  add_hits_option(summary, arguments->depth, "Hits that precision, recall and nDCG look at (default: 10)");
  summary.run(report);
  command.run(report);
}

}  // namespace

void define_assess(Command command) {
  const auto arguments = std::make_shared<AssessArguments>();
  command.workspace(arguments->workspace);
  define_recording_steps(command, arguments);
  define_reading_steps(command, arguments);
  command.example(
      "topicsmith assess news queries queries.jsonl\n  topicsmith assess news found --assessor A --query q1 --minutes "
      "25 d7 d12\n"
      "  topicsmith assess news pool\n  topicsmith assess news sheet --assessor B > b.csv\n"
      "  topicsmith assess news judge --assessor B b.csv\n  topicsmith assess news report\n"
      "  topicsmith assess news score --queries queries.jsonl --qrels qrels.txt");
}

}  // namespace topicsmith::cli
