#pragma once

#include <map>
#include <string>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/formats/tables/row_layout.h"

namespace topicsmith {

/// Some documents as the rows that they were made of, under the columns of them all, in order of first appearance.
/// Columns of different files are one if their names differ only in letter case or padding.
class StoredRows {
 public:
  /// `plain` is the layout of the documents that have none. The corpus must outlive it.
  StoredRows(const Corpus& corpus, std::vector<std::size_t> documents, std::string plain, const Context& context);

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::span<const std::size_t> documents() const { return documents_; }
  /// Rows of about a megabyte.
  [[nodiscard]] std::size_t grain() const { return grain_; }

  /// Gives each row's document and its cells, and after those `more` cells to fill. Many threads may call it.
  void read(Range rows, std::size_t more, FunctionRef<void(std::size_t, std::span<TableCell>)> visit) const;

 private:
  /// False if the names are those of the row before, which `names` holds.
  bool restore(std::size_t row, RowDetail detail, std::vector<NamedCell>& cells, std::vector<std::string>& names) const;
  /// For each name; the number of columns for one that has none.
  [[nodiscard]] std::vector<std::size_t> columns_of(std::span<const std::string> names) const;
  void add_columns(std::span<const std::string> names, bool has_gaps);

  const Corpus& corpus_;
  std::vector<std::size_t> documents_;
  std::string plain_;
  std::vector<std::string> columns_;
  std::map<std::string, std::vector<std::size_t>> by_key_;
  std::size_t grain_ = 1;
};

}  // namespace topicsmith
