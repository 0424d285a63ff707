#include <algorithm>
#include <utility>

#include "topicsmith/corpus/token_match.h"
#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/trainer.h"
#include "topicsmith/workspace/steps.h"
#include "topicsmith/workspace/stored_corpus.h"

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
      corpus.vocabulary, corpus.usable_tokens(),
      about.analyzer.prose ? prose_modalities(about, settings) : token_modalities(about, settings),
      {.transactions = settings.transaction_weights,
       .damped = settings.damp_counts.value_or(settings.model == ModelKind::kAuto)});
}

/// The user's own, or else none.
SparseMatrix given_cooccurrences(const Snapshot& snapshot, const StoredCorpus& corpus, const Dictionary& dictionary) {
  const std::optional<TokenTable> pairs = load_table(snapshot, "cooccurrences");
  if (!pairs) return {};
  const auto matched = match_tokens(pairs->tokens, corpus.vocabulary, corpus.description.analyzer);
  return cooccurrence_table(*pairs, find_tokens(matched, dictionary.tokens()), dictionary.rows(0).size());
}

}  // namespace

void train_step(Change& change, const TrainSettings& settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  if (corpus.documents.size() == 0)
    throw Error("there are no documents to train on. Import some, or use import in place of build");
  Model model{choose_dictionary(corpus, settings), corpus.documents.size()};
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context,
                              block_limits(settings, model.documents));
  if (!corpus.vocabulary.transaction_types().empty()) model.dictionary.set_masses(collection.masses(context));
  const bool needs_pairs = std::ranges::any_of(settings.regularizers, &RegularizerSpec::needs_cooccurrences);
  SparseMatrix pairs = needs_pairs ? given_cooccurrences(change.state(), corpus, model.dictionary) : SparseMatrix();

  ModelInfo info{.settings = settings};
  for (const TrainedLevel& trained :
       train_levels(collection, settings, corpus.description.analyzer, std::move(pairs), context)) {
    model.levels.push_back(trained.level);
    info.levels.push_back({.perplexities = trained.perplexities,
                           .converged = trained.converged,
                           .unexplained = trained.unexplained,
                           .seeds = trained.seeds});
  }
  model_step(change, corpus, model, collection, std::move(info), context);
}

}  // namespace topicsmith
