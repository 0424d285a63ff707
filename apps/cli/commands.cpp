#include "adjustments.h"
#include "command.h"
#include "printing.h"

namespace topicsmith::cli {
namespace {

/// Of the operation that has the command's name.
Command plain(std::string_view name, Printer print) { return {name, {{name, std::move(print)}}}; }

Command creating(std::string_view name) { return {name, {{name, as_text(print_info)}}, "-o,--output"}; }

Command with_csv(std::string_view name, Printer print) {
  return {name, {{name, std::move(print), {}, {}, false, {{"--csv", "Print a tidy table for a spreadsheet"}}}}};
}

Command effects_command() {
  Command command = with_csv("effects", as_text(print_effects));
  command.forms.front().adjust = gather_fields;
  return command;
}

Command search_command() {
  const std::vector<OwnOption> outputs{{"--trec", "Print a TREC run"}, {"--csv", "Print a table for a spreadsheet"}};
  return {"search",
          {{.operation = "search", .print = always(print_hits), .own = outputs, .adjust = adjust_search},
           {.operation = "search_each",
            .print = as_text(print_each_query),
            .chosen_by = "--queries",
            .own = outputs,
            .adjust = adjust_search}}};
}

Command assign_command() {
  const OwnOption csv{"--csv", "List the corrections as a table, which --table reads"};
  return {"assign",
          {{"assign", as_text(print_assigned)},
           {"unassign", as_text(print_unassigned), "--clear"},
           {.operation = "corrections", .print = as_text(print_corrections), .chosen_by = "--list", .own = {csv}},
           {.operation = "corrections", .print = as_text(print_corrections), .is_bare = true}}};
}

Command assess_command() {
  return {.name = "assess",
          .forms = {{"assess_report", as_text(print_assessment)},
                    {"assess_queries", as_text(print_assessment_counts), "queries"},
                    {.operation = "assess_found",
                     .print = as_text(print_assessment_counts),
                     .chosen_by = "found",
                     .own = {{"--minutes", "How long it took", "X"}},
                     .adjust = minutes_to_seconds},
                    {"assess_pool", as_text(print_assessment_counts), "pool"},
                    {"assess_sheet", as_text(print_judging_sheet), "sheet"},
                    {.operation = "assess_judge",
                     .print = as_text(print_assessment_counts),
                     .chosen_by = "judge",
                     .adjust = require_sheet},
                    {"assess_reword", as_text(print_assessment_counts), "reword"},
                    {"assess_withdraw", as_text(print_assessment_counts), "withdraw"},
                    {"assess_report", as_text(print_assessment), "report"},
                    {"assess_score", as_text(print_assessment), "score"},
                    {"assess_export", as_text(print_export), "export"}},
          .summary = "Have people judge search results, and score the methods"};
}

}  // namespace

const std::vector<Command>& all_commands() {
  static const std::vector<Command> kCommands{
      creating("build"),
      creating("import"),
      {.name = "preview",
       .forms = {{"preview", as_text(print_preview)}},
       .workspace = "-o,--output",
       .needs_workspace = false},
      plain("remove", as_text(print_removal)),
      plain("train", as_text(print_info)),
      {"topics",
       {{.operation = "topics",
         .print = as_text(print_topics),
         .own = {{"--csv", "Print a table for a spreadsheet"}},
         .adjust = shorten_tree}}},
      {"label", {{.operation = "label", .print = as_text(print_labelling), .adjust = require_output}}},
      search_command(),
      plain("document", as_text(print_document)),
      {.name = "serve",
       .forms = {{.own = {{"--port", "The port on this machine (default: any that is free)", "N"},
                          {"--no-browser", "Only print the address, and open no browser"}},
                  .instead = serve}},
       .summary = "Work in a browser: add files, and explore, search and correct their topics",
       .example = "topicsmith serve\ntopicsmith serve news",
       .needs_workspace = false},
      plain("report", as_text(print_export)),
      plain("findings", as_text(print_findings)),
      plain("map", as_text(print_map)),
      plain("figure", as_text(print_figure)),
      with_csv("infer", as_text(print_inference)),
      with_csv("shares", as_text(print_shares)),
      with_csv("trends", as_text(print_trends)),
      effects_command(),
      with_csv("drift", as_text(print_drift)),
      plain("changes", as_text(print_changes)),
      plain("adopt", as_text(print_adoption)),
      assess_command(),
      plain("score", as_text(print_scores)),
      plain("count", as_text(print_count)),
      {"tune",
       {{"tune", always(print_tuning)},
        {"experiments", as_text(print_experiments), "--list"},
        {"use", as_text(print_info), "--use", "model"},
        {.operation = "tune",
         .chosen_by = "--show",
         .own = {{"--show", "Print the shipped recipe, to start your own from"}},
         .instead = show_recipe}}},
      plain("models", as_text(print_models)),
      plain("rename", as_text(print_models)),
      plain("use", as_text(print_info)),
      plain("compare", as_text(print_comparison)),
      plain("review", as_text(print_review)),
      {"mark",
       {{.operation = "mark", .print = as_text(print_marks), .adjust = separate_verdict},
        {.operation = "marks", .print = as_text(print_marks), .is_bare = true}}},
      assign_command(),
      plain("improve", as_text(print_edit)),
      plain("merge", as_text(print_edit)),
      plain("split", as_text(print_edit)),
      plain("ban", as_text(print_edit)),
      plain("unban", as_text(print_edit)),
      {"bank",
       {{"bank_grow", as_text(print_bank)},
        {"bank", as_text(print_bank), "--list"},
        {"bank_score", as_text(print_bank_scores), "--score"},
        {"bank_use", as_text(print_info), "--use"},
        {"bank_take", as_text(print_bank), "--from"}}},
      {"history", {{"history", as_text(print_history)}, {"story", as_text(print_story), "--sentences"}}},
      plain("undo", as_text(print_undo)),
      plain("prune", as_text(print_pruning)),
      plain("export", as_text(print_export)),
      {"info",
       {{.operation = "info",
         .print = as_text(print_workspace),
         .own = {{"--settings", "Print only the settings file of --methods, to save as settings.toml"}},
         .adjust = settings_need_methods}}},
      plain("verify", always(print_verification)),
  };
  return kCommands;
}

}  // namespace topicsmith::cli
