#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/builder.h"
#include "topicsmith/corpus/phrases.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/word_files.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/language_guess.h"
#include "topicsmith/workspace/steps/import_step.h"

namespace topicsmith {
namespace {

/// Reads the input once more, and asks for each of its words once.
std::vector<std::pair<std::string, std::string>> ask_lemmas(const Lemmatizer& lemmatizer, const Reading& reading) {
  Input input(reading.options, reading.context);
  WordSplitter splitter;
  StringTable seen;
  std::set<std::string> forms;
  while (const auto record = input.next()) {
    splitter.split(record->text, [&](std::string_view word) {
      if (seen.find(word)) return;
      seen.add(word, 0);
      forms.insert(unicode_lower(word));
    });
  }
  std::vector<std::pair<std::string, std::string>> lemmas;
  for (const std::string& form : forms) {
    reading.context.check();
    if (const auto lemma = lemmatizer(form); lemma && !lemma->empty()) lemmas.emplace_back(form, *lemma);
  }
  return lemmas;
}

std::shared_ptr<const Lexicon> store_lexicon(Change& change, const ImportSettings& settings,
                                             const AnalyzerSettings& analyzer, Reading& reading) {
  if (settings.stop_words.empty() && settings.more_stop_words.empty() && !settings.lemmas && !settings.lemmatizer)
    return nullptr;
  std::vector<std::string> stop_words = settings.more_stop_words;
  for (const std::string& path : settings.stop_words) {
    std::ranges::move(read_stop_words(file_source(path, reading.context), reading), std::back_inserter(stop_words));
  }
  std::vector<Lexicon::Entry> entries;
  if (analyzer.prose) {
    std::vector<std::pair<std::string, std::string>> lemmas;
    if (settings.lemmas) lemmas = read_lemmas(file_source(*settings.lemmas, reading.context), reading);
    if (settings.lemmatizer) std::ranges::move(ask_lemmas(settings.lemmatizer, reading), std::back_inserter(lemmas));
    std::vector<std::string> words;  // e-mail is two in the text
    WordSplitter().split(join(stop_words, " "), [&](std::string_view word) { words.emplace_back(word); });
    entries = Normalizer(analyzer.language).lexicon_entries(lemmas, words);
  } else {
    for (std::string& token : stop_words) entries.push_back({Lexicon::Kind::kStop, std::move(token)});
  }
  change.add(kLexiconPart, [&](const std::filesystem::path& folder) { Lexicon::write(folder, std::move(entries)); });
  return std::make_shared<const Lexicon>(change.state().checked_folder(kLexiconPart));
}

AnalyzerSettings choose_analyzer(Change& change, const ImportSettings& settings, Input& input) {
  if (!input.is_prose() && (settings.language || !settings.phrases || settings.lemmas || settings.lemmatizer ||
                            !settings.default_stop_words)) {
    throw UsageError(
        "‹language›, ‹lemmas›, ‹phrases=false› and ‹default_stop_words=false› are for prose, and these tokens are "
        "taken as they are");
  }
  AnalyzerSettings analyzer = analyzer_of(settings, input.is_prose());
  analyzer.lexicon = store_lexicon(change, settings, analyzer, input.reading());
  return analyzer;
}

void check_first_import(const Input& input, const ImportSettings& settings, const Vocabulary& vocabulary) {
  for (const ModalityChoice& choice : settings.modalities) {
    if (input.is_prose() && choice.name == kPhraseModality && input.has_field(kPhraseModality)) {
      throw UsageError("the modality 'phrases' is for those found in the prose. Rename that field to train on it");
    }
    if (input.is_prose() && !comes_from_prose(choice.name)) input.require_field(choice.name, "‹modalities›");
  }
  if (vocabulary.size() == 0) {
    throw InputError({input.name()}, "no document has a word other than stop words and numbers");
  }
}

std::vector<std::string> languages_of(const CorpusSegment& segment, const AnalyzerSettings& analyzer,
                                      Reading& reading) {
  constexpr std::size_t kDocuments = 64;
  std::string sample;
  for (std::size_t row = 0; row < segment.size(); row += 1 + segment.size() / kDocuments) {
    sample.append(utf8_prefix(segment.text(row), 2000)).append("\n");
  }
  std::vector<std::string> names = guess_languages(sample);
  if (!names.empty() && analyzer.language == "auto" && !is_one_of(names.front(), "english russian")) {
    reading.note(
        fmt::format("the text seems to be {0}. For its stop words and stems, add ‹language={0}›", names.front()));
  }
  return names;
}

}  // namespace

AnalyzerSettings analyzer_of(const ImportSettings& settings, bool prose) {
  const std::string language = ascii_lower(settings.language.value_or("auto"));
  return {is_one_of(language, "auto none") ? language : std::string(find_language(language).name), prose,
          settings.default_stop_words};
}

std::uint64_t word_lists_checksum(const ImportSettings& settings, Reading& reading) {
  std::vector<std::string> paths = settings.stop_words;
  if (settings.lemmas) paths.push_back(*settings.lemmas);
  std::uint64_t checksum = 0;
  for (const std::string& word : settings.more_stop_words) checksum = hash_bytes(word, checksum);
  for (const std::string& path : paths) {
    ByteReader bytes(file_source(path, reading.context), reading);
    while (const auto piece = bytes.next()) checksum = hash_bytes(*piece, checksum);
  }
  return checksum;
}

ImportReport documents_step(Change& change, Input& input, const ImportSettings& settings, StoredCorpus& corpus,
                            const Context& context) {
  CorpusDescription& about = corpus.description;
  const bool is_first = corpus.documents.size() == 0 && !std::exchange(about.awaits_documents, false);
  if (is_first) {
    about.fields = input.reading().options.fields;
    about.split = settings.input.split;
    about.analyzer = choose_analyzer(change, settings, input);
    about.filter = settings.filter;
    about.word_lists = word_lists_checksum(settings, input.reading());
    about.info.own_tokenizer = static_cast<bool>(settings.input.tokenizer);
    const bool needs_words = about.info.own_tokenizer && !settings.modalities.empty();
    about.modalities = merge_choices(std::vector<ModalityChoice>(needs_words ? 1 : 0, {std::string(kTextModality)}),
                                     settings.modalities);
  } else if (input.is_prose() != about.analyzer.prose) {
    if (input.is_prose()) about.require_plain_prose();
    throw UsageError(about.analyzer.prose ? "the workspace holds prose, so ready-made tokens cannot be added to it"
                                          : "the workspace holds ready-made tokens, so prose cannot be added to it");
  }
  input.continue_after(corpus.documents);

  CorpusSegmentSummary summary;
  const PartId segment = change.add(kSegmentPart, [&](const std::filesystem::path& folder) {
    summary = build_segment(input, about.analyzer, corpus.vocabulary, folder, context);
    if (const DateColumn* dates = input.dates()) {
      ColumnWriter<Date> file(folder / kDatesFile);
      dates->for_each([&](Date date) { file.add(date); });
      file.finish();
    }
    if (is_first) check_first_import(input, settings, corpus.vocabulary);
    if (is_first && input.is_prose() && settings.phrases) find_phrases(folder, corpus.vocabulary, context);
    if (!is_first && input.is_prose()) count_known_phrases(folder, corpus.vocabulary, context);
  });
  if (is_first && input.reading().profiling) {
    about.profiling = input.reading().profiling;
    about.info.profiles = true;
    change.add_records(kProfilingPart, *about.profiling);
  }

  if (about.fields.text.empty()) about.fields.text = input.reading().found_fields.text;
  about.segments.push_back(segment);
  change.set_aside(kWordIndexPart);
  about.info.empty += summary.empty;
  about.info.duplicates += input.duplicates();
  corpus.documents = load_segments(change.state(), about);

  ImportReport report{.read = input.documents_read(),
                      .added = summary.documents,
                      .empty = summary.empty,
                      .duplicates = input.duplicates()};
  if (input.is_prose()) {
    const CorpusSegment added(change.state().checked_folder(change.state().part(segment)));
    report.languages = languages_of(added, about.analyzer, input.reading());
  }
  return report;
}

}  // namespace topicsmith
