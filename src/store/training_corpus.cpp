#include "topicsmith/store/training_corpus.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/repeats.h"
#include "topicsmith/corpus/token_match.h"
#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/find_landmarks.h"
#include "topicsmith/profiles/training_defaults.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// Those that were named at import, but for any whose documents are all removed.
std::vector<ModalityChoice> imported_modalities(const CorpusDescription& corpus) {
  std::vector<ModalityChoice> choices = corpus.modalities;
  std::erase_if(choices, [&](const ModalityChoice& choice) {
    const auto info = std::ranges::find(corpus.info.modalities, choice.name, &ModalityInfo::name);
    return info != corpus.info.modalities.end() && info->vocabulary + info->dropped == 0;
  });
  return choices;
}

/// Prose always has its words, first, its fields, and for auto and artm its phrases.
std::vector<ModalityChoice> prose_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<ModalityChoice> choices =
      merge_choices({{std::string(kTextModality)}}, merge_choices(imported_modalities(corpus), settings.modalities));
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
                       merge_choices(imported_modalities(corpus), settings.modalities));
}

/// Given tokens have the modalities named, or else all, the largest first.
std::vector<ModalityChoice> token_modalities(const CorpusDescription& corpus, const TrainSettings& settings) {
  std::vector<ModalityChoice> choices =
      merge_choices({}, settings.modalities.empty() ? imported_modalities(corpus) : settings.modalities);
  if (!choices.empty()) return choices;
  std::vector<ModalityInfo> modalities = corpus.info.modalities;
  std::ranges::stable_sort(modalities, std::greater(), &ModalityInfo::tokens);
  for (const ModalityInfo& modality : modalities) {
    if (modality.vocabulary > 0) choices.push_back({modality.name});
  }
  return choices;
}

struct WeighedTokens {
  Vocabulary vocabulary;
  std::vector<std::vector<TokenId>> usable;
};

WeighedTokens weigh_tokens(const StoredCorpus& corpus, const Repeats& repeats) {
  WeighedTokens tokens{corpus.vocabulary};
  const auto frequencies = count_frequencies(repeats.documents, corpus.vocabulary, repeats.boilerplate.get());
  for (std::size_t id = 0; id < frequencies.size(); ++id) frequencies[id].put_in(tokens.vocabulary.counts(id));
  tokens.usable = corpus.usable_tokens(tokens.vocabulary, repeats.documents.originals().size());
  std::size_t one_word_texts = 0;
  for (const Frequency& frequency : frequencies) one_word_texts += frequency.alone;
  const auto is_idle = [&](TokenId id) {
    const Frequency& frequency = frequencies[id];
    if (!corpus.description.analyzer.prose) return frequency.df == 0;
    // A phrase that is mostly in repeats is a formula wherever it stands.
    const Token& token = corpus.vocabulary[id];
    if (corpus.vocabulary.modalities()[token.modality] == kPhraseModality)
      return frequency.df < std::max<std::uint64_t>(2, token.df / 4);
    // Nothing ties a stock answer such as "No comment" to a subject, so any topic might take its word.
    const bool is_stock_answer = frequency.alone > 1 && !frequency.has_company;
    return frequency.df == 0 || (is_stock_answer && 2 * one_word_texts < corpus.documents.size());
  };
  for (std::vector<TokenId>& ids : tokens.usable) std::erase_if(ids, is_idle);
  return tokens;
}

WeighedCorpus choose_terms(const StoredCorpus& corpus, const TrainSettings& settings, const Context& context) {
  if (corpus.documents.size() == 0)
    throw Error("there are no documents to train on. Import some, or use import in place of build");
  if (corpus.holds_purchases() && settings.keep_repeats == false)
    throw UsageError("equal purchases are not repeats, so ‹keep_repeats› cannot be off for transactions");
  if (settings.keeps_repeats() || corpus.holds_purchases())
    return {corpus.documents,
            choose_dictionary(corpus.description, corpus.vocabulary, corpus.usable_tokens(), settings)};
  Repeats repeats = Repeats::find(corpus.documents, corpus.vocabulary, corpus.description.analyzer.prose,
                                  settings.damps_counts(), context);
  const WeighedTokens tokens = weigh_tokens(corpus, repeats);
  CorpusDescription about = corpus.description;
  count_tokens(tokens.vocabulary, tokens.usable, about);
  if (about.info.vocabulary == 0) {
    throw UsageError(fmt::format(
        "without copies, the {} are only {}, and the frequency filter leaves them no word. Add ‹keep_repeats=true›",
        count_of(corpus.documents.size(), "document"), repeats.documents.originals().size()));
  }
  return {std::move(repeats.documents),
          choose_dictionary(about, tokens.vocabulary, tokens.usable, settings, repeats.boilerplate)};
}

/// A phrase that has only now been found in the older documents is one of their topics', which may be frozen. A new
/// topic would then have to take it, so it waits for the next training.
std::vector<std::vector<TokenId>> without_older_phrases(std::vector<std::vector<TokenId>> usable,
                                                        const StoredCorpus& corpus, std::size_t appended) {
  const auto phrases = corpus.vocabulary.find_modality(kPhraseModality);
  if (!phrases || !corpus.description.analyzer.prose) return usable;
  std::vector<std::uint64_t> df(corpus.vocabulary.size());
  for (std::size_t d = corpus.documents.size() - appended; d < corpus.documents.size(); ++d) {
    for (const TokenCount& cell : corpus.documents[d].phrases()) ++df[cell.token];
  }
  std::erase_if(usable[*phrases], [&](TokenId id) { return 2 * df[id] < corpus.vocabulary[id].df; });
  return usable;
}

}  // namespace

WeighedCorpus WeighedCorpus::choose(const StoredCorpus& corpus, const TrainSettings& settings, const Context& context) {
  if (corpus.documents.dimensions() == 0) {
    if (!corpus.vocabulary.find_modality(kVectorModality) &&
        std::ranges::count(settings.modalities, kVectorModality, &ModalityChoice::name) > 0)
      throw UsageError("the workspace has no sentence vectors to weigh. Import with ‹encoder› first");
    return choose_terms(corpus, settings, context);
  }
  TrainSettings for_terms = settings;
  Amount weight = kDefaultVectorWeight;
  for (const ModalityChoice& choice : settings.modalities) {
    if (choice.name == kVectorModality) weight = choice.weight.value_or(weight);
  }
  std::erase_if(for_terms.modalities, [](const ModalityChoice& choice) { return choice.name == kVectorModality; });
  WeighedCorpus chosen = choose_terms(corpus, for_terms, context);
  if (weight.value == 0) return chosen;
  if (auto landmarks = find_landmarks(chosen.documents, corpus.vocabulary, chosen.dictionary, context))
    chosen.dictionary = chosen.dictionary.with_landmarks(std::move(landmarks), weight, chosen.documents, context);
  return chosen;
}

WeighedCorpus WeighedCorpus::resume(const StoredCorpus& corpus, const Dictionary& dictionary, std::size_t appended,
                                    const Context& context) {
  const bool grow = appended > 0;
  Weighting weighting = dictionary.weighting();
  if (!weighting.boilerplate || corpus.holds_purchases()) {
    return {corpus.documents, grow ? dictionary.grown(corpus.documents, corpus.vocabulary,
                                                      without_older_phrases(corpus.usable_tokens(), corpus, appended))
                                   : dictionary};
  }
  const Repeats repeats = Repeats::find(corpus.documents, corpus.vocabulary, corpus.description.analyzer.prose,
                                        weighting.damped, context, grow ? nullptr : weighting.boilerplate);
  if (!grow) return {repeats.documents, dictionary};
  weighting.boilerplate = repeats.boilerplate;
  return {repeats.documents, Dictionary(dictionary.tokens(), std::move(weighting))
                                 .grown(repeats.documents, corpus.vocabulary,
                                        without_older_phrases(weigh_tokens(corpus, repeats).usable, corpus, appended))};
}

Dictionary choose_dictionary(const CorpusDescription& about, const Vocabulary& vocabulary,
                             std::span<const std::vector<TokenId>> usable, const TrainSettings& settings,
                             std::shared_ptr<const Boilerplate> boilerplate) {
  if (about.profiling) {  // their weights are damped already, if that was asked for
    return Dictionary::select(
        vocabulary, usable, client_modalities(about, settings),
        {.transactions = settings.transaction_weights, .damped = settings.damp_counts.value_or(false)});
  }
  return Dictionary::select(
      vocabulary, usable, about.analyzer.prose ? prose_modalities(about, settings) : token_modalities(about, settings),
      {.transactions = settings.transaction_weights,
       .damped = settings.damps_counts(),
       .boilerplate = std::move(boilerplate)});
}

SparseMatrix given_cooccurrences(const Snapshot& snapshot, const StoredCorpus& corpus, const Dictionary& dictionary) {
  const std::optional<TokenTable> pairs = load_table(snapshot, kCooccurrencesPart);
  if (!pairs) return {};
  const auto matched = match_tokens(pairs->tokens, corpus.vocabulary, corpus.description.analyzer);
  return cooccurrence_table(*pairs, find_tokens(matched, dictionary.tokens()), dictionary.rows(0).size());
}

StoredTrainingCorpus::StoredTrainingCorpus(const Snapshot& snapshot, const StoredCorpus& stored,
                                           const TrainSettings& settings, const Context& context)
    : WeighedCorpus(choose(stored, settings, context)), corpus(stored) {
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
