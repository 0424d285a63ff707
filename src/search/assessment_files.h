#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/formats/output_files.h"
#include "topicsmith/search/assessment.h"

// The files that an assessment exchanges with people and other tools.
namespace topicsmith {

/// A TREC run's rankings, each under its tag.
std::vector<Answer> read_answers(const std::string& path, const Context& context = {});

/// TREC judgements or a filled sheet, as one assessor's.
std::vector<Judgement> read_assessor_judgements(const std::string& path, const std::string& assessor,
                                                const std::optional<std::string>& encoding = {},
                                                const Context& context = {});

/// One document to judge, with nothing of its origin.
struct PoolItem {
  std::string query;
  std::string query_text;
  std::string document;
  std::string title;
  std::string text;
};

/// CSV for a spreadsheet, with an empty column for the grades.
std::string judging_sheet(std::span<const PoolItem> items);

/// Writes qrels.txt, from the majority, and a run for each method and assessor.
ExportReport export_assessment(const Assessment& assessment, const std::filesystem::path& folder, bool replace,
                               const Context& context = {});

}  // namespace topicsmith
