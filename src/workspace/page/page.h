#pragma once

#include <filesystem>

#include "topicsmith/formats/output_files.h"
#include "topicsmith/workspace/findings.h"
#include "topicsmith/workspace/score.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// The whole workbench as one page, whose script has this nonce. With `data`, a JSON object, it shows only that, and
/// needs no server.
std::string workbench_page(std::string_view nonce, std::string_view data = "");

/// The content security policy of that page.
std::string page_policy(std::string_view nonce, bool has_server);

struct PageFile {
  std::filesystem::path path;
  bool replace = false;

  /// Throws if it may not be written, so that no long work is lost.
  void check() const;
};

struct ReportSettings {
  PageFile file;
  FindingsSettings findings;
};

/// One file that shows the topics, and holds nothing of any single document unless asked.
ExportReport write_report(const Workspace& workspace, const ReportSettings& settings, const Context& context = {});

ExportReport write_plots(const ScoreReport& report, const PageFile& file);
ExportReport write_plots(const CountReport& report, const PageFile& file);

}  // namespace topicsmith
