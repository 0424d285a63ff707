#include "topicsmith/workspace/stored_corpus.h"

#include <utility>

#include "topicsmith/workspace/json.h"

namespace topicsmith {

StoredCorpus StoredCorpus::load(const Snapshot& snapshot) {
  const Part& part = *snapshot.find("corpus");
  auto description = parse_json<CorpusDescription>(part.description);
  std::vector<Segment> segments;
  for (const PartId id : description.segments) segments.emplace_back(snapshot.checked_folder(snapshot.part(id)));
  return {std::move(description), Vocabulary::load(snapshot.checked_folder(part)), Corpus(std::move(segments))};
}

}  // namespace topicsmith
