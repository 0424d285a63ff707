#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/column.h"

// Rows of token ids, spans or counts. Each is packed in bits by itself, so any row is read in under a microsecond.
namespace topicsmith {

/// A token's place in the stored text, in bytes.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t length = 0;

  [[nodiscard]] std::size_t end() const { return std::size_t{begin} + length; }
};

struct TokenCount {
  std::uint32_t token;  // a TokenId
  float count;
};

/// `T` is TokenId, Span or TokenCount.
template <class T>
class TokenListWriter {
 public:
  explicit TokenListWriter(const std::filesystem::path& path);

  void add(std::span<const T> row);
  void finish() { rows_.finish(); }

 private:
  ListColumnWriter<char> rows_;
  std::string bytes_;
};

/// It also reads the plain lists of formats 1 and 2.
template <class T>
class TokenList {
 public:
  explicit TokenList(const std::filesystem::path& path);

  [[nodiscard]] static bool is_at(const std::filesystem::path& path);

  /// Without unpacking the row.
  [[nodiscard]] std::size_t length(std::size_t row) const;
  void append_to(std::size_t row, std::vector<T>& values) const;
  [[nodiscard]] std::vector<T> operator[](std::size_t row) const {
    std::vector<T> values;
    append_to(row, values);
    return values;
  }
  /// Lets the memory of a row arrive meanwhile.
  void prefetch(std::size_t row) const;
  void release() const;

 private:
  [[nodiscard]] std::string_view bytes_of(std::size_t row) const;

  bool is_plain_;
  Column<char> bytes_;
  Column<std::uint64_t> ends_;  // in bytes, or in values if it is plain
};

}  // namespace topicsmith
