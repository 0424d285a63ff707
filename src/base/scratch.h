#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/system/file.h"

namespace topicsmith {

/// Bytes that a job sets aside and reads again. The last few megabytes stay in memory, and the rest go to a file that
/// has no name, so nothing is left behind.
class Scratch {
 public:
  /// With no folder, all of it stays in memory.
  explicit Scratch(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  void append(std::string_view bytes) { write(size_, bytes); }
  /// `offset` is at most the size.
  void write(std::uint64_t offset, std::string_view bytes);
  void read(std::uint64_t offset, std::span<char> bytes) const;

  template <class T>
  void write_values(std::uint64_t index, std::span<const T> values) {
    write(index * sizeof(T), raw_bytes(values));
  }
  template <class T>
  void read_values(std::uint64_t index, std::span<T> values) const {
    read(index * sizeof(T), writable_bytes(values));
  }

 private:
  [[nodiscard]] std::uint64_t in_file() const { return size_ - memory_.size(); }

  std::filesystem::path folder_;
  std::string memory_;
  std::optional<UnnamedFile> file_;
  std::uint64_t size_ = 0;
};

}  // namespace topicsmith
