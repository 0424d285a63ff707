#include <algorithm>
#include <utility>

#include "topicsmith/model/trainer.h"
#include "topicsmith/search/topic_index.h"
#include "topicsmith/workspace/json.h"
#include "topicsmith/workspace/steps.h"
#include "topicsmith/workspace/stored_corpus.h"
#include "topicsmith/workspace/stored_model.h"

namespace topicsmith {
namespace {

/// Prose always has its words, first. Given tokens have the modalities named, or else all, the largest first.
std::vector<ModalityChoice> choose_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<ModalityChoice> choices = settings.modalities.empty() ? corpus.modalities : settings.modalities;
  if (corpus.analyzer.prose) {
    const auto is_text = [](const ModalityChoice& choice) { return choice.name == kTextModality; };
    if (std::ranges::none_of(choices, is_text)) choices.push_back({std::string(kTextModality)});
    std::ranges::stable_partition(choices, is_text);
  } else if (choices.empty()) {
    std::vector<ModalityInfo> modalities = corpus.info.modalities;
    std::ranges::stable_sort(modalities, std::greater(), &ModalityInfo::tokens);
    for (const ModalityInfo& modality : modalities) {
      if (modality.vocabulary > 0 || choices.empty()) choices.push_back({modality.name});
    }
  }
  return choices;
}

LevelInfo summarize(const TrainedLevel& trained) {
  LevelInfo info{.perplexities = trained.perplexities};
  for (const Topic& topic : trained.level.topics) {
    ++(topic.background ? info.background : info.topics);
    if (topic.dead) ++info.dead;
  }
  return info;
}

}  // namespace

std::vector<std::string> train_step(Change& change, const TrainSettings& settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  const CorpusDescription& about = corpus.description;
  Model model{
      Dictionary::select(corpus.vocabulary,
                         filter_tokens(corpus.vocabulary, corpus.documents.size(), about.analyzer.prose, about.filter),
                         choose_modalities(about, settings)),
      corpus.documents.size()};
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context);
  TrainedLevel trained = train_level(collection, model.dictionary, settings, context);

  const Part model_part = change.begin_part("model");
  const Part index_part = change.begin_part("index");
  ModelInfo info{.version = std::ranges::count(change.state().parts, "model", &Part::kind) + 1,
                 .settings = settings,
                 .levels = {summarize(trained)}};
  if (const Part* parent = change.state().find("model")) {
    info.parent = parse_json<ModelDescription>(parent->description).info.version;
  }
  model.levels.push_back(std::move(trained.level));
  save_model(model, change.folder(model_part), context);
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    info.levels[level].empty_documents =
        TopicIndex::write(change.folder(index_part), model, level, collection, context);
  }
  change.finish_part(model_part, exact_json(ModelDescription{change.roles().at("corpus"), model.documents,
                                                             model.dictionary.weights(), model.levels, info}));
  change.finish_part(index_part, "{}");
  change.roles()["model"] = model_part.id;
  change.roles()["index"] = index_part.id;
  return {};
}

}  // namespace topicsmith
