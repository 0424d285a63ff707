#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/column.h"

// Rows of text, joined and cut into blocks that zstd compresses one by one. A row may span blocks.
namespace topicsmith {

/// Where a block ends, in the joined rows and in the compressed bytes.
struct TextBlockEnd {
  std::uint64_t text = 0;
  std::uint64_t compressed = 0;
};

/// Some rows in blocks of their own, so that any thread can compress them.
class TextBatch {
 public:
  void add(std::string_view row) { row_ends_.push_back(text_.append(row).size()); }
  [[nodiscard]] bool is_blank() const { return row_ends_.empty() || row_ends_.back() == 0; }
  /// After the last row.
  void compress();

 private:
  friend class TextListWriter;

  std::string text_;
  std::vector<std::uint64_t> row_ends_;
  std::string compressed_;
  std::vector<TextBlockEnd> block_ends_;
};

class TextListWriter {
 public:
  explicit TextListWriter(const std::filesystem::path& path);

  /// It has been compressed.
  void add(const TextBatch& batch);
  /// The rows so far.
  [[nodiscard]] std::uint64_t size() const { return row_ends_.size(); }
  void finish();

 private:
  ColumnWriter<char> compressed_;
  ColumnWriter<TextBlockEnd> block_ends_;
  ColumnWriter<std::uint64_t> row_ends_;
  TextBlockEnd end_;
};

/// The process keeps up to 64 MB of the blocks that were read, so a small list is decompressed once. In a large one,
/// rows are about ten times cheaper in order than out of it. It also reads the plain lists of formats 1 and 2.
class TextList {
 public:
  explicit TextList(const std::filesystem::path& path);

  [[nodiscard]] static bool is_at(const std::filesystem::path& path);

  /// Without reading the row.
  [[nodiscard]] std::uint64_t length(std::uint64_t row) const { return row_ends_[row] - start(row); }
  [[nodiscard]] std::string operator[](std::uint64_t row) const { return prefix(row, length(row)); }
  /// Its first bytes, which it must have.
  [[nodiscard]] std::string prefix(std::uint64_t row, std::uint64_t bytes) const;
  void release() const;

 private:
  struct Block;

  [[nodiscard]] std::uint64_t start(std::uint64_t row) const { return row == 0 ? 0 : row_ends_[row - 1]; }
  /// The one that holds this byte of the joined rows. It lasts until this thread reads another.
  [[nodiscard]] const Block& block_with(std::uint64_t byte) const;

  std::optional<Column<TextBlockEnd>> block_ends_;  // none if it is plain
  Column<char> bytes_;
  Column<std::uint64_t> row_ends_;
  std::uint64_t serial_;  // tells its blocks from those of any other list, open or closed
};

}  // namespace topicsmith
