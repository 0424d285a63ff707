#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/score.h"

namespace topicsmith {

CountReport count(const std::filesystem::path& root, const CountSettings& settings, const Context& context) {
  settings.model.validate();
  const Snapshot snapshot = Snapshot::read(root);
  const StoredCorpus corpus = StoredCorpus::load(snapshot);
  return count_topics(StoredTrainingCorpus(snapshot, corpus, settings.model).training_corpus(), settings, context);
}

}  // namespace topicsmith
