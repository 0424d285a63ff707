#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/builder.h"
#include "topicsmith/corpus/phrases.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/usual_reading.h"
#include "topicsmith/formats/word_files.h"
#include "topicsmith/search/field_pages.h"
#include "topicsmith/store/living_corpus.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_assessment.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/stop_phrases.h"
#include "topicsmith/workspace/calls/recording.h"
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

/// For each of the corpus's languages, since their stems differ.
std::vector<Lexicon::Entry> prose_entries(std::span<const std::pair<std::string, std::string>> lemmas,
                                          std::span<const std::string> stop_words, const AnalyzerSettings& analyzer) {
  std::set<std::string> lists{analyzer.languages_for(nullptr)};
  for (const Language* language : analyzer.languages()) lists.insert(analyzer.languages_for(language));
  std::vector<Lexicon::Entry> entries;
  WordSplitter splitter;
  for (const std::string& languages : lists) {
    Normalizer normalizer(languages);
    std::vector<std::string> single;
    for (const std::string& text : stop_words) {
      std::vector<std::string> words;  // e-mail is two
      splitter.split(text, [&](std::string_view word) { words.emplace_back(word); });
      if (words.size() == 1) single.push_back(words.front());
      if (words.size() > 1) std::ranges::move(stop_phrase_entries(words, normalizer), std::back_inserter(entries));
    }
    std::ranges::move(normalizer.lexicon_entries(lemmas, single), std::back_inserter(entries));
  }
  return entries;
}

std::shared_ptr<const Lexicon> store_lexicon(Change& change, const ImportSettings& settings,
                                             const AnalyzerSettings& analyzer, Reading& reading) {
  if (settings.stop_words.empty() && settings.more_stop_words.empty() && !settings.lemmas && !settings.lemmatizer)
    return nullptr;
  std::vector<std::string> stop_words = settings.more_stop_words;
  for (const std::string& path : settings.stop_words) {
    std::ranges::move(read_stop_words(file_source(path, reading.context), reading), std::back_inserter(stop_words));
  }
  record_stop_words(change.call(), stop_words);
  std::vector<Lexicon::Entry> entries;
  if (analyzer.prose) {
    std::vector<std::pair<std::string, std::string>> lemmas;
    if (settings.lemmas) lemmas = read_lemmas(file_source(*settings.lemmas, reading.context), reading);
    if (settings.lemmatizer) std::ranges::move(ask_lemmas(settings.lemmatizer, reading), std::back_inserter(lemmas));
    entries = prose_entries(lemmas, stop_words, analyzer);
  } else {
    for (const std::string& text : stop_words) {
      entries.push_back({Lexicon::Kind::kStop, text});
      for (const std::string_view token : split(text)) entries.push_back({Lexicon::Kind::kStop, std::string(token)});
    }
  }
  change.add(kLexiconPart, [&](const std::filesystem::path& folder) { Lexicon::write(folder, std::move(entries)); });
  return std::make_shared<const Lexicon>(change.state().checked_folder(kLexiconPart));
}

AnalyzerSettings choose_analyzer(const ImportSettings& settings, Input& input) {
  if (!input.is_prose() && (settings.language || !settings.phrases || settings.lemmas || settings.lemmatizer ||
                            !settings.default_stop_words)) {
    throw UsageError(
        "‹language›, ‹lemmas›, ‹phrases=false› and ‹default_stop_words=false› are for prose, and these tokens are "
        "taken as they are");
  }
  return analyzer_of(settings, input.is_prose());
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

/// That a document without an id has had. Assessments outlast `undo`, and their grades must not pass to another text.
std::uint64_t last_number(const Snapshot& snapshot, const CorpusDescription& about, const Corpus& live,
                          std::string_view prefix) {
  std::uint64_t last = about.documents_ever();
  for (const std::string& id : named_documents(load_assessment(snapshot))) {
    if (id.starts_with(prefix) && !live.find(id))
      last = std::max(last, parse_count(id.substr(prefix.size())).value_or(0));
  }
  return last;
}

void note_analyzer(const AnalyzerSettings& analyzer, std::span<const std::string> found, Reading& reading) {
  if (analyzer.edition == 1 && analyzer.language == "auto" && !found.empty() &&
      !is_one_of(found[0], "english russian")) {
    reading.note(
        fmt::format("the text seems to be {}, and this workspace reads only English and Russian. Import all the "
                    "documents again with ‹force=true›",
                    found[0]));
  }
  if (analyzer.has_other_stems()) {
    reading.note(
        "the earlier documents were stemmed by another release of Snowball, so a few words now have two terms. To join "
        "them, import all the documents again with ‹force=true›");
  }
}

/// By a workspace's first import of documents.
void fix_settings(Input& input, const ImportSettings& settings, CorpusDescription& about) {
  about.fields = input.reading().options.fields;
  about.split = settings.input.split;
  about.phrases = settings.phrases;
  about.analyzer = choose_analyzer(settings, input);
  about.filter = settings.filter;
  about.word_lists = word_lists_checksum(settings, input.reading());
  about.info.own_tokenizer = static_cast<bool>(settings.input.tokenizer);
  const bool needs_words = about.info.own_tokenizer && !settings.modalities.empty();
  about.modalities = merge_choices(std::vector<ModalityChoice>(needs_words ? 1 : 0, {std::string(kTextModality)}),
                                   settings.modalities);
}

/// Checks what has been read, and adds its dates, phrases and columns of fields.
void finish_segment(const std::filesystem::path& folder, const Input& input, const ImportSettings& settings,
                    bool is_first, Vocabulary& vocabulary, const Context& context) {
  if (settings.replace_known && input.has_numbered())
    throw UsageError("‹replace› knows documents by their ids, and some of these have none. Name their field with ‹id›");
  if (const DateColumn* dates = input.dates()) {
    ColumnWriter<Date> file(folder / kDatesFile);
    dates->for_each([&](Date date) { file.add(date); });
    file.finish();
  }
  if (is_first) check_first_import(input, settings, vocabulary);
  if (is_first && input.is_prose() && settings.phrases) find_phrases(folder, vocabulary, context);
  if (!is_first && input.is_prose()) count_known_phrases(folder, vocabulary, context);
  write_field_pages(folder, context);
}

/// Opens and counts the last segment that the description lists. Returns how many of its texts an earlier one has.
std::uint64_t take_in_segment(const Snapshot& snapshot, const Input& input, const CorpusSegmentSummary& summary,
                              StoredCorpus& corpus) {
  CorpusDescription& about = corpus.description;
  about.appended = corpus.documents.size() == 0 ? 0 : summary.documents;
  about.info.empty += summary.empty;
  const Corpus before = std::exchange(corpus.documents, load_segments(snapshot, about, corpus.documents.rows()));
  about.info.documents = corpus.documents.size();
  std::uint64_t duplicates = input.duplicates();
  if (before.size() > 0) {
    const Corpus added = corpus.documents.from(before.size());
    duplicates = count_duplicates(corpus.documents, added) - count_duplicates(before, added);
  }
  about.info.duplicates += duplicates;
  return duplicates;
}

}  // namespace

void add_stop_words(Change& change, StoredCorpus& corpus, std::span<const std::string> words) {
  AnalyzerSettings& analyzer = corpus.description.analyzer;
  if (!analyzer.prose || analyzer.has_other_stems())
    throw UsageError("these documents cannot be read again, so their stop words can be given only at an import");
  std::vector<Lexicon::Entry> entries;
  if (analyzer.lexicon) {
    const ListColumn<char> stored(change.state().checked_folder(kLexiconPart) / "entries");
    for (std::size_t row = 0; row < stored.size(); ++row) {
      const std::string_view entry = as_text(stored[row]);
      const std::size_t end = entry.find('\0');
      entries.push_back({static_cast<Lexicon::Kind>(entry[0]), std::string(entry.substr(1, end - 1)),
                         std::string(entry.substr(end + 1))});
    }
  }
  std::ranges::move(prose_entries({}, words, analyzer), std::back_inserter(entries));
  change.add(kLexiconPart, [&](const std::filesystem::path& folder) { Lexicon::write(folder, std::move(entries)); });
  analyzer.lexicon = std::make_shared<const Lexicon>(change.state().checked_folder(kLexiconPart));
  corpus.description.has_new_rules = true;
}

AnalyzerSettings analyzer_of(const ImportSettings& settings, bool prose) {
  const std::string language = ascii_lower(settings.language.value_or("auto"));
  std::vector<std::string> names;
  for (const Language* named : find_languages(is_one_of(language, "auto none") ? "" : language))
    names.emplace_back(named->name);
  if (names.empty() && !is_one_of(language, "auto none")) (void)find_language(language);  // which throws
  return {.language = names.empty() ? language : join(names, ","),
          .prose = prose,
          .stop_words = settings.default_stop_words,
          .edition = kWordRules,
          .stemmer = stemmer_mark(kWordRules)};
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
    fix_settings(input, settings, about);
  } else if (input.is_prose() != about.analyzer.prose) {
    if (input.is_prose()) about.require_plain_prose();
    throw UsageError(about.analyzer.prose ? "the workspace holds prose, so ready-made tokens cannot be added to it"
                                          : "the workspace holds ready-made tokens, so prose cannot be added to it");
  }
  const bool needs_new_ids = !settings.replace_known && input.reading().options.format != InputFormat::kTransactions;
  const std::uint64_t numbered = needs_new_ids && !is_first ? last_number(change.state(), about, corpus.documents,
                                                                          input.reading().options.prefix())
                                                            : about.documents_ever();
  input.continue_after(numbered, needs_new_ids ? &corpus.documents : nullptr);

  const AnalyzerSettings earlier_rules = about.analyzer;
  SurveyedSource source(input, about.analyzer, is_first);
  if (is_first) about.analyzer.lexicon = store_lexicon(change, settings, about.analyzer, input.reading());
  CorpusSegmentSummary summary;
  const PartId segment = change.add(kSegmentPart, [&](const std::filesystem::path& folder) {
    summary = build_segment(source, corpus.vocabulary, folder, context);
    finish_segment(folder, input, settings, is_first, corpus.vocabulary, context);
  });
  if (is_first && input.reading().profiling) {
    about.profiling = input.reading().profiling;
    about.info.profiles = true;
    change.add_records(kProfilingPart, *about.profiling);
  }

  if (about.fields.text.empty()) about.fields.text = input.reading().found_fields.text;
  remember_reading(input.reading(), about.documents_ever() == 0, about.reading);
  about.segments.push_back(segment);
  if (!is_first && (about.analyzer.found != earlier_rules.found || about.analyzer.han_words != earlier_rules.han_words))
    about.has_new_rules = true;
  about.was_split = about.was_split || input.reading().options.split;
  about.arrived = (input.has_numbered() ? numbered : about.documents_ever()) + summary.documents;
  const std::uint64_t duplicates = take_in_segment(change.state(), input, summary, corpus);

  ImportReport report{
      .read = input.documents_read(), .added = summary.documents, .empty = summary.empty, .duplicates = duplicates};
  report.languages = source.languages();
  note_analyzer(about.analyzer, report.languages, input.reading());
  return report;
}

}  // namespace topicsmith
