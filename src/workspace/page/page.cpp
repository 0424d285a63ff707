#include "topicsmith/workspace/page/page.h"

#include <fmt/core.h>

#include <set>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/formats/workspace_files.h"
#include "topicsmith/workspace/calls/result_json.h"
#include "topicsmith/workspace/page/page_assets.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {
namespace {

/// One of the results that the page would ask a server for.
std::string member(const std::string& key, Json value) {
  return display_string(key) + ":" + display_json(std::move(value), speller_of(Front::kServer));
}

ExportReport write_page(const std::string& members, const PageFile& file) {
  file.check();
  const std::string data = "{" + members + "}";
  const OutputFile page{file.path.filename(), workbench_page(fmt::format("{:016x}", hash_bytes(data)), data)};
  return {write_files({&page, 1}, file.path.has_parent_path() ? file.path.parent_path() : ".", file.replace, {})};
}

}  // namespace

std::string workbench_page(std::string_view nonce, std::string_view data) {
  std::string stored;
  for (const char c : data)
    stored += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);  // so no text can end the element
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{}"><meta name="referrer" content="no-referrer">
<title>Topicsmith</title><link rel="icon" href="data:,"><style>{}</style></head>
<body><div id="app"></div><noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="stored">{}</script>
<script nonce="{}">{}</script></body></html>
)",
                     page_policy(nonce, data.empty()), page_style(), stored, nonce, page_script());
}

std::string page_policy(std::string_view nonce, bool has_server) {
  // Plots bring style elements of their own.
  return fmt::format(
      "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
      "form-action 'none'{}",
      nonce, has_server ? "; connect-src 'self'" : "");
}

void PageFile::check() const {
  refuse_workspace_file(path);
  if (!path.has_filename() || std::filesystem::is_directory(path))
    throw UsageError(path.native() + " is a folder. Name a file, such as report.html");
  if (!replace && std::filesystem::exists(path)) throw Error(path.native() + " exists. Add ‹force=true› to replace it");
}

ExportReport write_report(const Workspace& workspace, const ReportSettings& settings, const Context& context) {
  settings.file.check();
  Overview about = overview(workspace);
  about.fields = settings.fields;
  about.info.model->settings = {.model = about.info.model->settings.model};  // regularisers may list documents
  if (about.info.vectors) about.info.vectors->encoder.reset();               // it may be a path
  const TopicList topics = list_topics(workspace, {.words = 10, .documents = 0});
  std::vector<std::string> members;
  const auto add = [&](const std::string& key, const auto& value) { members.push_back(member(key, value)); };
  add("overview", about);
  add("topics", topics);
  std::vector<std::pair<std::string, TopicView>> slots(2 * thread_count());  // a topic's id, and its view
  std::size_t next = 0;
  std::set<std::string> shown;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.report("Writing", ratio(next, topics.topics.size()));
        if (next == topics.topics.size()) return false;
        slots[slot].first = topics.topics[next++].id;
        return true;
      },
      [&](std::size_t slot) { slots[slot].second = view_topic(workspace, slots[slot].first, settings.documents); },
      [&](std::size_t slot) {
        add("topic " + slots[slot].first, slots[slot].second);
        for (const TypicalDocument& document : slots[slot].second.documents) {
          if (!shown.insert(document.id).second) continue;
          DocumentView view = view_document(workspace, document.id, {});
          view.text.clear();  // the page reads the pieces
          add("document " + document.id, view);
        }
      });
  for (int level = 1; std::cmp_less_equal(level, workspace.model().levels.size()) && about.info.documents > 0;
       ++level) {
    add(fmt::format("score {}", level),
        score(workspace.snapshot(), {.level = level, .measures = {about.ordered ? "npmi" : "document_npmi"}}, context));
    if (about.dated) add(fmt::format("shares {} ", level), topic_shares(workspace, {.level = level}, context));
    for (const std::string& field : settings.fields)
      add(fmt::format("shares {} {}", level, field),
          topic_shares(workspace, {.field = field, .level = level}, context));
  }
  return write_page(join(members, ","), settings.file);
}

ExportReport write_plots(const ScoreReport& report, const PageFile& file) {
  return write_page(member("score", report), file);
}

ExportReport write_plots(const CountReport& report, const PageFile& file) {
  return write_page(member("count", report), file);
}

}  // namespace topicsmith
