#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "topicsmith/base/column.h"
#include "topicsmith/model/theta_entries.h"

// The θ of some documents at one level, exactly as they were found: in full or as entries, whichever is smaller.
namespace topicsmith {

/// Six bytes, so the weight is not aligned.
struct StoredThetaEntry {
  std::uint16_t topic;
  std::array<std::byte, sizeof(float)> weight;
};

class ThetaFileWriter {
 public:
  ThetaFileWriter(std::filesystem::path path, std::size_t topics) : path_(std::move(path)), topics_(topics) {}

  /// The first rows decide the layout.
  void add(const SparseMatrix& theta);
  void finish();

 private:
  std::filesystem::path path_;
  std::size_t topics_;
  std::optional<ColumnWriter<float>> full_;
  std::optional<ListColumnWriter<StoredThetaEntry>> listed_;
};

class ThetaFile {
 public:
  ThetaFile(const std::filesystem::path& path, std::size_t topics);

  void read(std::size_t row, ThetaEntries& entries) const;

 private:
  std::size_t topics_;
  std::optional<Column<float>> full_;
  std::optional<ListColumn<StoredThetaEntry>> listed_;
};

}  // namespace topicsmith
