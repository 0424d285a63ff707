#pragma once

#include "topicsmith/workspace/assess.h"
#include "topicsmith/workspace/calls/service.h"
#include "topicsmith/workspace/page/page.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/search.h"

// The options that several operations have.
namespace topicsmith {

/// Of a file or a folder.
inline constexpr OptionRules kFile{.label = "FILE", .names_file = is_always_file};

/// Whether the name of a model is not a version or a trial, and so another workspace.
bool is_other_workspace(std::string_view model);

// Each of these is a text or a table.
void read_argument(const Argument& given, std::vector<Condition>& target);
void read_argument(const Argument& given, std::vector<ModalityChoice>& target);
void read_argument(const Argument& given, std::vector<RegularizerSpec>& target);
void read_argument(const Argument& given, SeededTopic& target);
/// A flag or a table.
void read_argument(const Argument& given, std::optional<OnlineSettings>& target);

void declare_conditions(OptionTable& add, std::vector<Condition>& conditions);
void declare_level(OptionTable& add, std::optional<int>& level);

void declare_input(OptionTable& add, InputOptions& input);
/// The same for many queries, which the command takes by --queries.
void declare_queries(OptionTable& add, InputOptions& input);
/// With the documents that a program holds. Throws a UsageError if that leaves nothing to read.
InputOptions with_attachments(InputOptions input, const Attachments& attachments);
bool has_documents(const InputOptions& input, const Attachments& attachments);

/// They say what to do with which files, and so are no keys of a settings file.
inline constexpr std::string_view kOptionsOfOneImport = "paths append replace force again";

/// The input options too.
void declare_import(OptionTable& add, ImportSettings& settings);
ImportSettings with_attachments(ImportSettings settings, const Attachments& attachments);

/// A settings file. Its table [import] goes to `reading` and the rest to `training`, as far as those are given.
void declare_config(OptionTable& add, ImportSettings* reading, TrainSettings* training);
/// The keys of a settings file, and such a file.
void declare_training(OptionTable& add, TrainSettings& settings, ImportSettings* reading = nullptr);
TrainSettings with_attachments(TrainSettings settings, const Attachments& attachments);

void declare_build(OptionTable& add, ImportSettings& import_settings, TrainSettings& train_settings);

void declare_ranking(OptionTable& add, SearchSettings& settings);

/// With `has_groups`, also how the documents are grouped.
void declare_breakdown(OptionTable& add, Breakdown& breakdown, bool has_groups);

void declare_findings(OptionTable& add, FindingsSettings& settings);
void declare_topic_measure(OptionTable& add, TopicMeasure& judged_by);
void declare_cut(OptionTable& add, std::string_view name, std::optional<Cut>& cut, std::string_view help,
                 std::string_view usual);

void declare_answer_sources(OptionTable& add, AnswerSources& sources);

/// For a measure of held-out documents.
void declare_completion(OptionTable& add, bool& completion);

/// `plot` and `force`.
struct PlotOptions {
  std::optional<std::string> path;
  bool replace = false;

  void declare(OptionTable& add);

  /// Checks the file before the long work of `make`, and then writes the plots of what that returns.
  [[nodiscard]] auto around(const auto& make) const {
    if (replace && !path) throw UsageError("‹force› goes with ‹plot›");
    if (path) PageFile{*path, replace}.check();
    auto report = make();
    if (path) write_plots(report, {*path, replace});
    return report;
  }
};

}  // namespace topicsmith
