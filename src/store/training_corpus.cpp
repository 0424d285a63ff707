#include "topicsmith/store/training_corpus.h"

#include <algorithm>

#include "topicsmith/corpus/token_match.h"
#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/profiles/training_defaults.h"
#include "topicsmith/store/parts.h"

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

std::vector<ModalityChoice> client_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<std::string> present;
  for (const ModalityInfo& modality : corpus.info.modalities) {
    if (modality.vocabulary > 0) present.push_back(modality.name);
  }
  return merge_choices(default_client_modalities(*corpus.profiling, present),
                       merge_choices(corpus.modalities, settings.modalities));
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

}  // namespace

Dictionary choose_dictionary(const StoredCorpus& corpus, const TrainSettings& settings) {
  if (corpus.documents.size() == 0)
    throw Error("there are no documents to train on. Import some, or use import in place of build");
  return choose_dictionary(corpus.description, corpus.vocabulary, corpus.usable_tokens(), settings);
}

Dictionary choose_dictionary(const CorpusDescription& about, const Vocabulary& vocabulary,
                             std::span<const std::vector<TokenId>> usable, const TrainSettings& settings) {
  if (about.profiling) {  // their weights are damped already, if that was asked for
    return Dictionary::select(
        vocabulary, usable, client_modalities(about, settings),
        {.transactions = settings.transaction_weights, .damped = settings.damp_counts.value_or(false)});
  }
  return Dictionary::select(
      vocabulary, usable, about.analyzer.prose ? prose_modalities(about, settings) : token_modalities(about, settings),
      {.transactions = settings.transaction_weights, .damped = settings.damps_counts()});
}

SparseMatrix given_cooccurrences(const Snapshot& snapshot, const StoredCorpus& corpus, const Dictionary& dictionary) {
  const std::optional<TokenTable> pairs = load_table(snapshot, kCooccurrencesPart);
  if (!pairs) return {};
  const auto matched = match_tokens(pairs->tokens, corpus.vocabulary, corpus.description.analyzer);
  return cooccurrence_table(*pairs, find_tokens(matched, dictionary.tokens()), dictionary.rows(0).size());
}

StoredTrainingCorpus::StoredTrainingCorpus(const Snapshot& snapshot, const StoredCorpus& stored,
                                           const TrainSettings& settings)
    : corpus(stored), dictionary(choose_dictionary(stored, settings)) {
  if (std::ranges::any_of(settings.regularizers, &RegularizerSpec::needs_cooccurrences))
    cooccurrences = given_cooccurrences(snapshot, stored, dictionary);
}

std::vector<LevelInfo> describe_training(std::span<const TrainedLevel> levels) {
  std::vector<LevelInfo> infos;
  for (const TrainedLevel& level : levels) {
    infos.push_back({.perplexities = level.perplexities,
                     .converged = level.converged,
                     .unexplained = level.unexplained,
                     .seeds = level.seeds});
  }
  return infos;
}

}  // namespace topicsmith
