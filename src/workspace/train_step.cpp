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

/// Prose always has its words, first, and for auto and artm its phrases. Given tokens have the modalities named, or
/// else all, the largest first.
std::vector<ModalityChoice> choose_modalities(const StoredCorpus& corpus, const TrainSettings& settings) {
  const CorpusDescription& about = corpus.description;
  std::vector<ModalityChoice> choices = settings.modalities.empty() ? about.modalities : settings.modalities;
  // A later choice of a modality overrides an earlier one, as an option does a settings file.
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    for (auto later = choice + 1; later != choices.end();) {
      if (later->name == choice->name) *choice = *later;
      later = later->name == choice->name ? choices.erase(later) : later + 1;
    }
  }
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(choices, name, &ModalityChoice::name) == 0) choices.push_back({std::string(name)});
  };
  if (about.analyzer.prose) {
    // Fields were imported to be trained on, so naming one at training only changes its weight.
    for (const ModalityChoice& choice : about.modalities) {
      if (std::ranges::count(choices, choice.name, &ModalityChoice::name) == 0) choices.push_back(choice);
    }
    add(kTextModality);
    std::ranges::stable_partition(choices, [](const ModalityChoice& choice) { return choice.name == kTextModality; });
    const bool wants_phrases = settings.model == ModelKind::kAuto || settings.model == ModelKind::kArtm;
    if (wants_phrases && choices[0].weight.value_or(Amount{1}).value > 0 &&
        corpus.vocabulary.find_modality(kPhraseModality))
      add(kPhraseModality);
    for (ModalityChoice& choice : std::span(choices).subspan(1)) {
      if (!choice.weight) choice.weight = default_modality_weight(settings.model, choice.name);
    }
  } else if (choices.empty()) {
    std::vector<ModalityInfo> modalities = about.info.modalities;
    std::ranges::stable_sort(modalities, std::greater(), &ModalityInfo::tokens);
    for (const ModalityInfo& modality : modalities) {
      if (modality.vocabulary > 0 || choices.empty()) add(modality.name);
    }
  }
  return choices;
}

Dictionary choose_dictionary(const StoredCorpus& corpus, const TrainSettings& settings) {
  const CorpusDescription& about = corpus.description;
  return Dictionary::select(
      corpus.vocabulary, filter_tokens(corpus.vocabulary, corpus.documents.size(), about.analyzer.prose, about.filter),
      choose_modalities(corpus, settings),
      {.transactions = settings.transaction_weights,
       .damped = settings.damp_counts.value_or(settings.model == ModelKind::kAuto)});
}

LevelInfo summarize(const TrainedLevel& trained, const IndexSummary& index) {
  LevelInfo info{.empty_documents = index.empty,
                 .perplexities = trained.perplexities,
                 .converged = trained.converged,
                 .theta_sparsity = index.theta_sparsity,
                 .seeds = trained.seeds};
  for (const Topic& topic : trained.level.topics) {
    ++(topic.background ? info.background : info.topics);
    if (topic.dead) ++info.dead;
  }
  const MatrixView<const float> phi = trained.level.phi;
  std::int64_t zeros = 0;
  for (std::size_t row = 0; row < phi.rows; ++row) zeros += std::ranges::count(phi[row].first(info.topics), 0.0F);
  info.phi_sparsity = ratio(zeros, phi.rows * info.topics);
  return info;
}

}  // namespace

std::vector<std::string> train_step(Change& change, const TrainSettings& settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  Model model{choose_dictionary(corpus, settings), corpus.documents.size()};
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context,
                              block_limits(settings, model.documents));
  const std::vector<TrainedLevel> trained = train_levels(collection, settings, corpus.description.analyzer, context);
  for (const TrainedLevel& level : trained) model.levels.push_back(level.level);

  const Part model_part = change.begin_part("model");
  const Part index_part = change.begin_part("index");
  ModelInfo info{.version = std::ranges::count(change.state().parts, "model", &Part::kind) + 1, .settings = settings};
  if (const Part* parent = change.state().find("model")) {
    info.parent = parse_json<ModelDescription>(parent->description).info.version;
  }

  save_model(model, change.folder(model_part), context);
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    info.levels.push_back(
        summarize(trained[level], TopicIndex::write(change.folder(index_part), model, level, collection, context)));
  }
  change.finish_part(model_part, exact_json(ModelDescription{change.roles().at("corpus"), model.documents,
                                                             model.dictionary.weighting(), model.levels, info}));
  change.finish_part(index_part, "{}");
  change.roles()["model"] = model_part.id;
  change.roles()["index"] = index_part.id;
  return {};
}

}  // namespace topicsmith
