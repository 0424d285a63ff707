#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace topicsmith {

/// An open file or folder. Every failure throws an Error that names it.
class File {
 public:
  enum class Mode : std::uint8_t {
    kRead,
    kCreate,  // fails if it exists
    kFolder,
    kLock,  // for writing, and made if it is missing
  };

  File(std::filesystem::path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes) const;
  /// Begins to write it out, so that a later sync has little to wait for.
  void start_sync() const;
  void sync() const;
  /// False if another holds the lock. It lasts until the file is closed, or its process dies. See also FileLock.
  [[nodiscard]] bool try_lock() const;

 private:
  friend class FileLock;
  friend class MappedFile;
  friend void sync_folder(const std::filesystem::path& folder);

  std::filesystem::path path_;
  int descriptor_;
};

/// Makes the names in a folder survive a power cut, where the file system can be asked to.
void sync_folder(const std::filesystem::path& folder);

/// Throws if the path exists and this process may not write to it.
void require_writable(const std::filesystem::path& path);

/// A user's file or pipe; "-" is standard input. Every failure throws an InputError about `name`.
class InputFile {
 public:
  InputFile(const std::string& path, std::string name);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The number of bytes read, which is 0 at the end; nothing if a signal came first.
  [[nodiscard]] std::optional<std::size_t> read_some(std::span<char> bytes) const;

 private:
  std::string name_;
  int descriptor_;
};

/// A file with no name, so that even a kill leaves nothing behind.
class UnnamedFile {
 public:
  explicit UnnamedFile(std::filesystem::path folder);
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;
  ~UnnamedFile();

  void write(std::uint64_t offset, std::string_view bytes) const;
  void read(std::uint64_t offset, std::span<char> bytes) const;

 private:
  std::filesystem::path folder_;
  int descriptor_ = -1;
};

}  // namespace topicsmith
