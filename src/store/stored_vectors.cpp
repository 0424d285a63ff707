#include "topicsmith/store/stored_vectors.h"

#include "topicsmith/base/hash.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

void add_segment_vectors(Change& change, StoredCorpus& corpus,
                         FunctionRef<VectorsView(std::size_t document)> vectors_of, const Context& context) {
  CorpusDescription& about = corpus.description;
  VectorsInfo& info = about.info.vectors.value();
  const std::size_t piece = about.vectors.size();
  const CorpusSegment& segment = corpus.documents.segments()[piece];
  about.vectors.push_back(change.add(kVectorsPart, [&](const std::filesystem::path& folder) {
    SegmentVectorsWriter writer(folder, info.dimensions);
    for (std::size_t row = 0; row < segment.size(); ++row) {
      if (row % 1024 == 0) context.report("Storing vectors", ratio(row, segment.size()));
      const std::optional<std::size_t> document = corpus.documents.rows().document_at({piece, row});
      const VectorsView vectors = document ? vectors_of(*document) : VectorsView();
      writer.add(vectors);
      info.passages += vectors.size();
      if (!vectors.empty()) ++info.documents;
    }
    writer.finish();
  }));
}

std::uint64_t vectors_checksum(const Snapshot& snapshot, const CorpusDescription& corpus) {
  std::uint64_t checksum = 0;
  for (const PartId id : corpus.vectors) {
    for (const StoredFile& file : snapshot.part(id).files)
      checksum = hash_bytes(std::to_string(file.checksum), checksum);
  }
  return checksum;
}

bool has_same_vectors(const Snapshot& snapshot, const Part& model) {
  const auto source = [](const Part& corpus) {
    return kCorpusPart.description(corpus).info.vectors.value_or(VectorsInfo()).checksum;
  };
  return source(snapshot.part(kModelPart.description(model).corpus)) == source(snapshot.require(kCorpusPart));
}

void require_same_vectors(const Snapshot& snapshot, const Part& part, const Dictionary& dictionary) {
  if (!dictionary.weighting().landmarks || has_same_vectors(snapshot, part)) return;
  throw Error("that model was trained on other vectors than the documents now have. `undo` goes back to it with them");
}

}  // namespace topicsmith
