#include <algorithm>
#include <utility>

#include "topicsmith/workspace/material.h"
#include "topicsmith/workspace/steps.h"

namespace topicsmith {

void train_step(Change& change, TrainSettings settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  if (const auto& profiling = corpus.description.profiling; profiling && settings.topics.empty()) {
    const std::size_t most = std::min(corpus.documents.size() / 3, profiling->labels.size());
    settings.topics = {static_cast<int>(std::clamp<std::size_t>(most, 1, 30))};
  }

  StoredMaterial material(change.state(), corpus, settings);
  const TrainingSet set(corpus.documents, corpus.vocabulary, std::move(material.dictionary), settings, context);
  const std::vector<TrainedLevel> trained =
      Trainer(set.collection, corpus.description.analyzer, std::move(material.cooccurrences), context).train(settings);
  Model model{set.dictionary, corpus.documents.size()};
  for (const TrainedLevel& level : trained) model.levels.push_back(level.level);
  model_step(change, corpus, model, set.collection, {.settings = settings, .levels = describe_training(trained)},
             context);
}

}  // namespace topicsmith
