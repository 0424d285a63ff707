#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/builder.h"
#include "topicsmith/corpus/phrases.h"
#include "topicsmith/text/language.h"
#include "topicsmith/workspace/json.h"
#include "topicsmith/workspace/steps.h"
#include "topicsmith/workspace/stored_corpus.h"

namespace topicsmith {
namespace {

AnalyzerSettings choose_analyzer(const ImportSettings& settings, bool prose) {
  if (!prose && (settings.language || !settings.phrases)) {
    throw UsageError("--language and --no-phrases are for prose, and Vowpal Wabbit tokens are taken as they are");
  }
  const std::string language = ascii_lower(settings.language.value_or("auto"));
  return {language == "auto" || language == "none" ? language : std::string(find_language(language).name), prose};
}

CorpusInfo summarize(const CorpusDescription& description, const SegmentSummary& segment,
                     const Vocabulary& vocabulary) {
  CorpusInfo info{segment.documents, segment.empty};
  if (description.analyzer.prose) info.language = description.analyzer.language;
  for (const std::string& name : vocabulary.modalities()) info.modalities.push_back({name});
  for (std::size_t id = 0; id < vocabulary.size(); ++id) ++info.modalities[vocabulary[id].modality].dropped;
  for (const auto& kept : filter_tokens(vocabulary, info.documents, description.analyzer.prose, description.filter)) {
    for (const TokenId id : kept) {
      ModalityInfo& modality = info.modalities[vocabulary[id].modality];
      modality.tokens += vocabulary[id].tf;
      ++modality.vocabulary;
      --modality.dropped;
    }
  }
  for (const ModalityInfo& modality : info.modalities) {
    if (description.analyzer.prose && modality.name == kPhraseModality) continue;  // their words are counted already
    info.tokens += modality.tokens;
    info.vocabulary += modality.vocabulary;
  }
  return info;
}

}  // namespace

std::vector<std::string> import_step(Change& change, const ImportSettings& settings, const Context& context) {
  if (change.state().find("corpus") != nullptr && !settings.replace) {
    throw Error(fmt::format("{} already holds documents. Name another folder, or add --force to replace them",
                            change.state().root.native()));
  }
  InputOptions options = settings.input;
  for (const ModalityChoice& choice : settings.modalities) {
    if (!comes_from_prose(choice.name)) options.fields.modalities.push_back(choice.name);
  }
  Input input(options, context);
  CorpusDescription description{.fields = options.fields,
                                .analyzer = choose_analyzer(settings, input.is_prose()),
                                .filter = settings.filter,
                                .modalities = merge_choices({}, settings.modalities)};

  Vocabulary vocabulary;
  const Part segment = change.begin_part("segment");
  const SegmentSummary summary =
      build_segment(input, description.analyzer, vocabulary, change.folder(segment), context);

  if (input.is_prose()) {
    if (input.has_field(kPhraseModality) &&
        std::ranges::count(settings.modalities, kPhraseModality, &ModalityChoice::name) > 0) {
      throw UsageError("the modality 'phrases' is for those found in the prose. Rename that field to train on it");
    }
    for (const std::string& field : options.fields.modalities) input.require_field(field, "--modality");
  }
  if (vocabulary.size() == 0) {
    throw InputError({options.paths.front()}, "no document has a word other than stop words and numbers");
  }
  if (input.is_prose() && settings.phrases) find_phrases(change.folder(segment), vocabulary, context);
  change.finish_part(segment, "{}");
  for (const ModalityChoice& choice : settings.modalities) (void)vocabulary.require_modality(choice.name);

  description.segments = {segment.id};
  description.info = summarize(description, summary, vocabulary);
  if (description.info.vocabulary == 0) {
    throw UsageError("the frequency filter leaves no word; use a lower --min-df or a higher --max-df");
  }
  const Part corpus = change.begin_part("corpus");
  vocabulary.save(change.folder(corpus));
  change.finish_part(corpus, exact_json(description));
  change.roles() = {{"corpus", corpus.id}};
  return input.notes();
}

}  // namespace topicsmith
