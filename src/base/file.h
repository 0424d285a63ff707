#pragma once

#include <filesystem>
#include <string_view>

namespace topicsmith {

/// An open file or folder. Every failure throws an Error that names it.
class File {
 public:
  /// `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes) const;
  /// Begins to write it out, so that a later sync has little to wait for.
  void start_sync() const;
  void sync() const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// Makes the names in a folder survive a power cut.
void sync_folder(const std::filesystem::path& folder);

/// A whole file, mapped for reading.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace topicsmith
