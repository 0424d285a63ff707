#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/system/file.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/base/system/random_access_file.h"

namespace topicsmith {

/// Writes a new immutable file: the payload, a checksum for each chunk of it, and a footer.
/// See docs/workspace-format.md.
class CheckedWriter {
 public:
  explicit CheckedWriter(const std::filesystem::path& path);

  void write(std::string_view bytes);
  /// The file is whole only after this. The caller syncs it, since many files are synced far faster together.
  void finish();

 private:
  void flush();

  File file_;
  std::string buffer_;  // of some chunks
  std::vector<std::uint64_t> checksums_;
  std::uint64_t size_ = 0;
};

/// Maps such a file. A chunk is checked when it is first read, so opening is quick and no damaged byte is ever used.
/// Safe to read from many threads.
class CheckedFile {
 public:
  explicit CheckedFile(std::filesystem::path path);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Stands for the whole payload.
  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }
  [[nodiscard]] std::string_view read(std::uint64_t offset, std::uint64_t bytes) const {
    const std::uint64_t chunk = offset >> chunk_bits_;
    const bool is_in_one = offset < size_ && bytes <= size_ - offset && (offset + bytes - 1) >> chunk_bits_ == chunk;
    if (!is_in_one || !checked_[chunk].load(std::memory_order_relaxed)) check(offset, bytes);
    return {mapping_.bytes().data() + offset, bytes};
  }
  /// The same, but valid only until this thread's next peek at any file. The first few thousand at a large file are
  /// copied out of it, since a page that is mapped for one read costs several times as much.
  [[nodiscard]] std::string_view peek(std::uint64_t offset, std::uint64_t bytes) const {
    return peeks_left_.load(std::memory_order_relaxed) > 0 ? copy_out(offset, bytes) : read(offset, bytes);
  }
  void verify(const Context& context) const;

 private:
  void check(std::uint64_t offset, std::uint64_t bytes) const;
  [[nodiscard]] bool matches(std::uint64_t chunk, std::string_view bytes) const;
  [[nodiscard]] std::string_view copy_out(std::uint64_t offset, std::uint64_t bytes) const;

  std::filesystem::path path_;
  MappedFile mapping_;
  std::uint64_t size_ = 0;
  std::uint64_t checksum_ = 0;
  unsigned chunk_bits_ = 0;
  mutable std::vector<std::atomic<bool>> checked_;
  mutable std::atomic<bool> is_all_checked_ = false;
  std::unique_ptr<const RandomAccessFile> unmapped_;  // of a large file
  mutable std::atomic<int> peeks_left_ = 0;
};

}  // namespace topicsmith
