#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace topicsmith::server {

/// Small files in one of the workbench's folders. The disk is asked each time, since an erasure or another server may
/// change it. What it cannot take, being full or read-only, is kept in memory. For one thread at a time.
class KeptFiles {
 public:
  KeptFiles(std::filesystem::path root, std::string folder) : root_(std::move(root)), folder_(std::move(folder)) {}

  /// The bytes of each, by its name.
  std::map<std::string, std::uint64_t> sizes();
  /// Nothing if there is no such file.
  std::optional<std::string> read(const std::string& name, bool only_first_line = false);
  /// Whole or not at all. No text removes the file.
  void write(const std::string& name, std::optional<std::string> text);

 private:
  void follow_erasure();

  std::filesystem::path root_;
  std::string folder_;
  std::map<std::string, std::optional<std::string>> unwritten_;
  std::int64_t erased_at_ = 0;  // when those were added
};

}  // namespace topicsmith::server
