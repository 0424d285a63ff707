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

/// Prose always has its words, first, its fields, and for auto and artm its phrases.
std::vector<ModalityChoice> prose_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<ModalityChoice> choices =
      merge_choices({{std::string(kTextModality)}}, merge_choices(corpus.modalities, settings.modalities));
  const auto phrases = std::ranges::find(corpus.info.modalities, kPhraseModality, &ModalityInfo::name);
  if ((settings.model == ModelKind::kAuto || settings.model == ModelKind::kArtm) &&
      choices[0].weight.value_or(Amount{1}).value > 0 && phrases != corpus.info.modalities.end() &&
      phrases->vocabulary > 0) {
    choices = merge_choices(choices, {{std::string(kPhraseModality)}});
  }
  // With the words left out, a field is the main modality and has nothing to be a share of.
  const ModelKind model = choices[0].weight.value_or(Amount{1}).value > 0 ? settings.model : ModelKind::kPlsa;
  for (ModalityChoice& choice : std::span(choices).subspan(1)) {
    if (!choice.weight) choice.weight = default_modality_weight(model, choice.name);
  }
  return choices;
}

/// Given tokens have the modalities named, or else all, the largest first.
std::vector<ModalityChoice> token_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<ModalityChoice> choices =
      merge_choices({}, settings.modalities.empty() ? corpus.modalities : settings.modalities);
  if (!choices.empty()) return choices;
  std::vector<ModalityInfo> modalities = corpus.info.modalities;
  std::ranges::stable_sort(modalities, std::greater(), &ModalityInfo::tokens);
  for (const ModalityInfo& modality : modalities) {
    if (modality.vocabulary > 0) choices.push_back({modality.name});
  }
  return choices;
}

Dictionary choose_dictionary(const StoredCorpus& corpus, const TrainSettings& settings) {
  const CorpusDescription& about = corpus.description;
  return Dictionary::select(
      corpus.vocabulary, filter_tokens(corpus.vocabulary, corpus.documents.size(), about.analyzer.prose, about.filter),
      about.analyzer.prose ? prose_modalities(about, settings) : token_modalities(about, settings),
      {.transactions = settings.transaction_weights,
       .damped = settings.damp_counts.value_or(settings.model == ModelKind::kAuto)});
}

LevelInfo summarize(const TrainedLevel& trained, const IndexSummary& index) {
  LevelInfo info{.empty_documents = index.empty,
                 .perplexities = trained.perplexities,
                 .converged = trained.converged,
                 .unexplained = trained.unexplained,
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

void train_step(Change& change, const TrainSettings& settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  Model model{choose_dictionary(corpus, settings), corpus.documents.size()};
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context,
                              block_limits(settings, model.documents));
  if (!corpus.vocabulary.transaction_types().empty()) model.dictionary.set_masses(collection.masses(context));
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
}

}  // namespace topicsmith
