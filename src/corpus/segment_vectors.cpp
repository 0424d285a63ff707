#include "topicsmith/corpus/segment_vectors.h"

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

SegmentVectors::SegmentVectors(const std::filesystem::path& folder, std::size_t dimensions)
    : dimensions_(dimensions), passages_(folder / "passages"), values_(folder / "vectors"), signs_(folder) {}

SegmentVectorsWriter::SegmentVectorsWriter(const std::filesystem::path& folder, std::size_t dimensions)
    : folder_(folder), dimensions_(dimensions), passages_(folder / "passages"), values_(folder / "vectors") {}

void SegmentVectorsWriter::add(VectorsView vectors) {
  passages_.add(vectors.passages);
  values_.add(vectors.values);
}

void SegmentVectorsWriter::finish() {
  passages_.finish();
  values_.finish();
  const ListColumn<Passage> passages(folder_ / "passages");
  const ListColumn<std::int8_t> values(folder_ / "vectors");
  VectorSigns::write(folder_, passages.size(), dimensions_, [&](std::size_t row) {
    if (row % kSweepDocuments == kSweepDocuments - 1) values.release();
    return VectorsView{passages[row], values[row]};
  });
}

}  // namespace topicsmith
