#pragma once

#include <filesystem>
#include <memory>

#include "topicsmith/base/system/file.h"

namespace topicsmith {

/// Held by one owner among all threads and processes, until it is destroyed or its process dies. A child of `fork` does
/// not hold it. It is on a file that is open for writing, as NFS and SMB demand.
class FileLock {
 public:
  /// Makes the file if it is missing. Null if another holds the lock.
  static std::unique_ptr<FileLock> try_take(const std::filesystem::path& path, bool removes_file);

  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  explicit FileLock(const std::filesystem::path& path);

  /// False if the last holder has removed the file since it was opened.
  [[nodiscard]] bool is_still_named() const;

  std::unique_ptr<File> file_;
  bool removes_file_ = false;
};

}  // namespace topicsmith
