#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/context.h"

// A person's word on documents' topics. It is laid over the model's when a workspace is opened, and `improve` learns
// it.
namespace topicsmith {

class Workspace;
struct DocumentCorrection;

inline constexpr std::string_view kNoTopic = "none";

enum class CorrectionState : std::uint8_t { kApplies, kDocumentGone, kTopicGone };

constexpr Choices choices_of(CorrectionState /*any*/) { return {"state", "applies document_gone topic_gone"}; }

struct CorrectedDocument {
  std::string id;
  std::string title;
  std::optional<std::string> topic;  // nothing for none
  std::string name;
  std::optional<std::string> model_topic;  // the main topic that the model itself gives it
  CorrectionState state = CorrectionState::kApplies;
};

struct CorrectionList {
  std::vector<CorrectedDocument> corrections;
  std::vector<std::string> notes;
};

struct AssignRequest {
  struct Row {
    std::string document;
    std::string topic;  // an id, a name or "none"; empty to pass the row over
    std::optional<SourceLine> place;
    std::optional<double> weight;  // of the topic that it had when it was exported
  };

  std::vector<Row> rows;
  /// They are an edited export, so a row that says what is shown already is nobody's word, and an empty topic is none.
  bool only_changes = false;

  /// From delimited text or a workbook, with the columns id and topic. One with weights too is an export.
  static AssignRequest read(const std::string& path, const std::optional<std::string>& encoding,
                            const Context& context = {});
};

/// Takes all the rows in one step, or none of them. For a broad topic, a document gets the one under it that weighs
/// most there. Returns the corrections that it made.
CorrectionList assign(const std::filesystem::path& root, const AssignRequest& request, const Context& context = {});

/// Takes the corrections off these documents, or off all. Returns those that it took.
CorrectionList unassign(const std::filesystem::path& root, const std::optional<std::vector<std::string>>& documents,
                        const Context& context = {});

CorrectionList list_corrections(const Workspace& workspace);
CorrectionList describe_corrections(const Workspace& workspace, std::span<const DocumentCorrection> corrections);

}  // namespace topicsmith
