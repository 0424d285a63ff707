#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "topicsmith/formats/tables/typed_table.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith {

/// Which documents to label; by default all. They keep the workspace's order.
struct LabelChoice {
  std::vector<Condition> conditions;
  std::optional<std::vector<std::string>> ids;  // that of a whole text or a client stands for all its parts
};

struct LabelReport {
  std::vector<std::string> files;
  std::uint64_t rows = 0;
  std::uint64_t without_topic = 0;
  std::vector<std::string> notes;
};

struct LabelledRows : LabelReport {
  TypedTable table;  // the user's columns, and then each level's topic, its name and its weight, the finest first
  std::vector<std::size_t> documents;
};

/// The workspace must outlive the result.
LabelledRows label_rows(const Workspace& workspace, const LabelChoice& choice = {}, const Context& context = {});

/// Writes those as .csv, .xlsx or .jsonl, by the path's ending. A workbook has the topics on its second sheet.
LabelReport write_labels(const Workspace& workspace, const LabelChoice& choice, const std::filesystem::path& path,
                         bool replace = false, const Context& context = {});

/// What the operation gives: a file, or else the rows, which are made while the result is read.
struct Labelling : LabelReport {
  TypedTable table;
  std::shared_ptr<const Workspace> workspace;
  Context context;
};

/// A row for each subject topic, with its size, share, words and examples: level by level, the largest first.
TypedTable topic_table(TopicList list);

}  // namespace topicsmith
