#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/curation/marks.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

struct MarkSummary {
  std::string id;
  Verdict verdict = Verdict::kNone;
  bool by_person = true;
  std::string name;  // that the user gave
  std::string note;

  static MarkSummary of(const Mark& mark) { return {mark.id, mark.verdict, mark.by_person, mark.name, mark.note}; }
};

struct MarkRequest {
  std::vector<std::string> topics;  // ids of the current model's topics, or of marks
  std::optional<Verdict> verdict;   // what is not given stays as it is
  std::optional<std::string> name;  // empty to go back to a name from its words
  std::optional<std::string> note;
};

struct MarkedTopic {
  MarkSummary mark;
  std::optional<std::string> topic;  // its id, if the current model has it
  std::string name;
  std::vector<std::string> words;
  std::vector<std::string> lookalikes;
};

struct MarkList {
  std::vector<MarkedTopic> marks;
};

/// Makes no new model version. Returns the marks that it changed.
MarkList mark(const std::filesystem::path& root, const MarkRequest& request, const Context& context = {});

/// Every mark, on topics of earlier models too.
MarkList list_marks(const std::filesystem::path& root);

/// Those of one ledger.
MarkList describe_marks(const Snapshot& snapshot, const Ledger& ledger);

/// A name is one line, and a note is at most a page. Throws a UsageError otherwise.
std::string checked_name(std::string_view name);

}  // namespace topicsmith
