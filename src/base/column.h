#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "topicsmith/base/checked_file.h"
#include "topicsmith/base/memory.h"
#include "topicsmith/base/raw_bytes.h"

// Typed arrays in checked files. Element types must have no padding, or equal data would give unequal files.
namespace topicsmith {

template <class T>
  requires std::is_trivially_copyable_v<T>
class ColumnWriter {
 public:
  explicit ColumnWriter(const std::filesystem::path& path) : file_(path) {}

  void add(const T& value) { append({&value, 1}); }
  void append(std::span<const T> values) {
    file_.write(raw_bytes(values));
    size_ += values.size();
  }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void finish() { file_.finish(); }

 private:
  CheckedWriter file_;
  std::uint64_t size_ = 0;
};

template <class T>
void write_column(const std::filesystem::path& path, std::span<const T> values) {
  ColumnWriter<T> file(path);
  file.append(values);
  file.finish();
}

/// Copies share one mapping, and spans stay valid while any copy lives.
template <class T>
class Column {
 public:
  explicit Column(const std::filesystem::path& path) : file_(std::make_shared<const CheckedFile>(path)) {}

  [[nodiscard]] std::uint64_t size() const { return file_->size() / sizeof(T); }
  [[nodiscard]] std::span<const T> slice(std::uint64_t first, std::uint64_t count) const {
    return {reinterpret_cast<const T*>(file_->read(first * sizeof(T), count * sizeof(T)).data()), count};
  }
  /// For scattered reads. It is valid only until this thread's next peek.
  [[nodiscard]] std::span<const T> peek(std::uint64_t first, std::uint64_t count) const {
    return {reinterpret_cast<const T*>(file_->peek(first * sizeof(T), count * sizeof(T)).data()), count};
  }
  [[nodiscard]] std::span<const T> all() const { return slice(0, size()); }

  [[nodiscard]] const T& operator[](std::uint64_t index) const { return slice(index, 1).front(); }
  /// Frees the memory of what has been read. Spans stay valid.
  void release() const { release_mapped(slice(0, 0).data(), file_->size()); }
  [[nodiscard]] std::shared_ptr<const void> owner() const { return file_; }

 private:
  std::shared_ptr<const CheckedFile> file_;
};

template <class T>
std::vector<T> read_column(const std::filesystem::path& path) {
  const Column<T> column(path);
  const std::span<const T> values = column.all();
  return {values.begin(), values.end()};
}

inline std::filesystem::path with_ending(std::filesystem::path path, std::string_view ending) { return path += ending; }
inline std::filesystem::path ends_path(const std::filesystem::path& path) { return with_ending(path, ".ends"); }

/// Rows of any length: their values in one file and where each row ends in another.
template <class T>
class ListColumnWriter {
 public:
  explicit ListColumnWriter(const std::filesystem::path& path) : values_(path), ends_(ends_path(path)) {}

  void add(std::span<const T> row) {
    values_.append(row);
    ends_.add(values_.size());
  }
  void finish() {
    values_.finish();
    ends_.finish();
  }

 private:
  ColumnWriter<T> values_;
  ColumnWriter<std::uint64_t> ends_;
};

template <class T>
class ListColumn {
 public:
  explicit ListColumn(const std::filesystem::path& path) : values_(path), ends_(ends_path(path)) {}

  [[nodiscard]] std::uint64_t size() const { return ends_.size(); }
  /// Without reading the row.
  [[nodiscard]] std::uint64_t length(std::uint64_t row) const { return ends_[row] - (row == 0 ? 0 : ends_[row - 1]); }
  [[nodiscard]] std::span<const T> operator[](std::uint64_t row) const {
    const std::uint64_t begin = row == 0 ? 0 : ends_[row - 1];
    return values_.slice(begin, ends_[row] - begin);
  }
  /// As Column::peek().
  [[nodiscard]] std::span<const T> peek(std::uint64_t row) const {
    const std::uint64_t begin = row == 0 ? 0 : ends_[row - 1];
    return values_.peek(begin, ends_[row] - begin);
  }
  void release() const { values_.release(); }

 private:
  Column<T> values_;
  Column<std::uint64_t> ends_;
};

inline std::string_view as_text(std::span<const char> row) { return {row.data(), row.size()}; }

}  // namespace topicsmith
