#include "topicsmith/workspace/page/page.h"

#include <fmt/core.h>

#include "topicsmith/base/hash.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/workspace/calls/result_json.h"
#include "topicsmith/workspace/page/page_assets.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {
namespace {

/// A page that shows one result, and needs no server.
ExportReport write_page(const std::string& kind, Json result, const PageFile& file) {
  file.check();
  const std::string data = display_json({{kind, std::move(result)}}, speller_of(Front::kServer));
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
                     page_policy(nonce, data.empty()), page_style(), stored, nonce,
                     data.empty() ? workbench_script() : standalone_script());
}

std::string page_policy(std::string_view nonce, bool has_server) {
  // Plots bring style elements of their own.
  return fmt::format(
      "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
      "form-action 'none'{}",
      nonce, has_server ? "; connect-src 'self'" : "");
}

void PageFile::check() const {
  if (!path.has_filename() || std::filesystem::is_directory(path))
    throw UsageError(path.native() + " is a folder. Name a file, such as report.html");
  check_output(path, replace);
}

ExportReport write_report(const Workspace& workspace, const ReportSettings& settings, const Context& context) {
  settings.file.check();
  return write_page("findings", describe_findings(workspace, settings.findings, context), settings.file);
}

ExportReport write_plots(const ScoreReport& report, const PageFile& file) { return write_page("score", report, file); }

ExportReport write_plots(const CountReport& report, const PageFile& file) { return write_page("count", report, file); }

}  // namespace topicsmith
