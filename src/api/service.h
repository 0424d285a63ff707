#pragma once

#include <filesystem>
#include <mutex>

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// What a call may bring that JSON cannot hold.
struct Attachments {
  std::shared_ptr<const Source> documents;  // JSON Lines
  std::optional<TokenLists> token_lists;
  std::shared_ptr<const Source> clients;  // CSV, and so is the next
  std::shared_ptr<const Source> groups;
  Tokenizer tokenizer;
  Lemmatizer lemmatizer;
  PhiTermMaker regularizer;
  TopicJudge judge;
};

/// A workspace's operations by name, with arguments and results as JSON; see docs/workbench.md. Python and the server
/// are built on it. Many threads may call it.
class Service {
 public:
  /// Without `may_name_files`, no argument can reach outside the workspace.
  Service(std::filesystem::path root, bool may_name_files) : root_(std::move(root)), may_name_files_(may_name_files) {}

  std::string call(std::string_view operation, std::string_view arguments, const Context& context = {},
                   const Attachments& attachments = {});

  static bool has_operation(std::string_view name);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] bool may_name_files() const { return may_name_files_; }
  /// It stays open until anyone changes the workspace.
  std::shared_ptr<const Workspace> current();

 private:
  std::filesystem::path root_;
  bool may_name_files_;
  std::mutex opening_;
  std::string stamp_;
  std::shared_ptr<const Workspace> workspace_;
};

}  // namespace topicsmith
