#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace topicsmith {

/// A whole file, mapped for reading.
class MappedFile {
 public:
  explicit MappedFile(std::filesystem::path path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

  /// Whether any file in that folder was written to or cut since it was mapped. Its bytes would then be other than
  /// those that were checked, and reading past its new end would end the program. One that was replaced or removed is
  /// safe.
  static bool any_is_altered(const std::filesystem::path& folder);

 private:
  std::filesystem::path path_;
  void* address_ = nullptr;
  std::size_t size_ = 0;
  std::uint64_t inode_ = 0;
  std::int64_t written_at_ = 0;  // in nanoseconds
};

}  // namespace topicsmith
