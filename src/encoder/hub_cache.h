#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/encoder/hub_server.h"

namespace topicsmith {

/// Every model has it.
inline constexpr std::string_view kModelConfig = "config.json";

/// One revision of a model in the Hugging Face cache, laid out as huggingface_hub does, so that the two share it:
///
///     models--OWNER--NAME/blobs/ETAG                 the bytes
///                         snapshots/COMMIT/FILE      a link to them
///                         .no_exist/COMMIT/FILE      the model has no such file
///                         refs/main                  the commit that was fetched
class CachedModel {
 public:
  /// Without a revision, it is the one that was fetched before, or else the hub's latest.
  CachedModel(std::string repository, const std::optional<std::string>& revision, const Context& context);

  /// Empty until the cache or the hub has told it.
  [[nodiscard]] const std::string& commit() const { return commit_; }
  [[nodiscard]] std::filesystem::path folder() const { return root_ / "snapshots" / commit_; }

  // These two use no network.
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view file) const;
  [[nodiscard]] bool is_known_absent(std::string_view file) const;

  /// Checks the file, and downloads it if it is missing or damaged. Nothing if the model has no such file.
  std::optional<std::filesystem::path> fetch(std::string_view file);
  /// Once all that was needed has come: records what the hub said, so that it need not be asked again.
  void finish() const;

 private:
  void fetch_blob(const HubFile& remote, std::string_view file) const;

  std::string repository_;
  const Context& context_;
  HubServer server_;
  std::filesystem::path root_;
  std::string commit_;
  bool is_latest_ = false;
  std::vector<std::string> absent_;
};

}  // namespace topicsmith
