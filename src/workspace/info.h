#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/store/descriptions.h"
#include "topicsmith/store/snapshot.h"
#include "topicsmith/workspace/methods.h"

namespace topicsmith {

/// What one import did.
struct ImportReport {
  std::vector<std::string> formats;
  std::uint64_t read = 0;       // documents of the input
  std::uint64_t added = 0;      // to the workspace; more if they were split
  std::uint64_t replaced = 0;   // documents that it had
  std::uint64_t unchanged = 0;  // of those added: it had them already, just so
  std::uint64_t empty = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t skipped = 0;  // files
  std::map<std::string, std::uint64_t> skipped_kinds;
  std::vector<std::string> languages;  // that the prose seems to be in
  std::uint64_t encoded = 0;           // texts; not those that an earlier one equals, or that had vectors already
};

/// Its settings have the defaults filled in, as far as they train the same model again.
struct ModelAsRun : ModelInfo {
  /// The regularisers that the kind of model added. JSON lists them after the user's, marked so that they are not read
  /// back as those.
  std::vector<RegularizerSpec> recipe;
};

ModelAsRun model_as_run(ModelInfo info, const Model& model);

struct WorkspaceInfo : CorpusInfo {
  std::optional<ModelAsRun> model;
  int format_version = 0;
  std::optional<ImportReport> imported;  // this and the notes are from the command that has just run
  std::vector<std::string> notes;
  std::optional<Methods> methods;  // if asked for
};

/// It reads no document, so it is quick, and needs no model.
WorkspaceInfo describe(const Snapshot& snapshot);

}  // namespace topicsmith
