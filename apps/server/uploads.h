#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "http.h"
#include "topicsmith/base/function_ref.h"

namespace topicsmith::server {

class PartialFile;

/// The files that a page has sent, until they are imported. Many threads may call it.
class Uploads {
 public:
  explicit Uploads(std::filesystem::path root) : root_(std::move(root)) {}

  /// Takes one file's bytes. It is among the uploads only once they have all come.
  std::shared_ptr<BodySink> receive(std::string_view name, std::uint64_t expected_bytes);

  /// A file or folder at the top.
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
  };
  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] std::filesystem::path folder() const;

  void discard(const std::vector<std::string>& names);
  /// Nothing comes or goes while `import` runs. The entries that it returns are then deleted.
  void consume(FunctionRef<std::vector<std::string>()> import);

 private:
  class Receiver;

  void require_unused() const;
  std::filesystem::path place(const PartialFile& partial, const std::filesystem::path& name) const;

  std::filesystem::path root_;
  mutable std::mutex mutex_;
  std::atomic<int> arriving_ = 0;
  std::atomic<bool> is_in_use_ = false;
};

/// A relative path that stays within its folder, with any name that is too long for a disk cut short. Throws a
/// UsageError for any other.
std::filesystem::path checked_path(std::string_view name);

}  // namespace topicsmith::server
