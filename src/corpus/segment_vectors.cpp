#include "topicsmith/corpus/segment_vectors.h"

namespace topicsmith {

SegmentVectors::SegmentVectors(const std::filesystem::path& folder, std::size_t dimensions)
    : dimensions_(dimensions), passages_(folder / "passages"), values_(folder / "vectors") {}

SegmentVectorsWriter::SegmentVectorsWriter(const std::filesystem::path& folder, std::size_t /*dimensions*/)
    : passages_(folder / "passages"), values_(folder / "vectors") {}

void SegmentVectorsWriter::add(VectorsView vectors) {
  passages_.add(vectors.passages);
  values_.add(vectors.values);
}

void SegmentVectorsWriter::finish() {
  passages_.finish();
  values_.finish();
}

}  // namespace topicsmith
