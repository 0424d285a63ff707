#pragma once

#include <filesystem>

#include "topicsmith/base/column.h"
#include "topicsmith/corpus/vector_signs.h"

namespace topicsmith {

/// The stored sentence vectors of one segment's documents.
class SegmentVectors {
 public:
  SegmentVectors(const std::filesystem::path& folder, std::size_t dimensions);

  [[nodiscard]] std::size_t size() const { return passages_.size(); }
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  [[nodiscard]] VectorsView operator[](std::size_t row) const { return {passages_[row], values_[row]}; }
  [[nodiscard]] const VectorSigns& signs() const { return signs_; }

  /// Frees the memory of what has been read.
  void release() const { values_.release(); }

 private:
  std::size_t dimensions_;
  ListColumn<Passage> passages_;
  ListColumn<std::int8_t> values_;
  VectorSigns signs_;
};

class SegmentVectorsWriter {
 public:
  SegmentVectorsWriter(const std::filesystem::path& folder, std::size_t dimensions);

  /// Of the next document.
  void add(VectorsView vectors);
  /// Also writes their signs, for which it reads them all again.
  void finish();

 private:
  std::filesystem::path folder_;
  std::size_t dimensions_;
  ListColumnWriter<Passage> passages_;
  ListColumnWriter<std::int8_t> values_;
};

}  // namespace topicsmith
