#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace topicsmith {

/// A user's file, read at any place and from many threads. Unlike a mapping, it adds nothing to the process's memory.
/// Every failure throws an InputError that names it.
class RandomAccessFile {
 public:
  explicit RandomAccessFile(const std::filesystem::path& path);
  RandomAccessFile(const RandomAccessFile&) = delete;
  RandomAccessFile& operator=(const RandomAccessFile&) = delete;
  ~RandomAccessFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void read(std::uint64_t offset, std::span<char> bytes) const;

 private:
  std::string name_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace topicsmith
