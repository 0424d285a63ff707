#include "topicsmith/workspace/steps/import_step.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/repeat_notes.h"
#include "topicsmith/corpus/repeats.h"
#include "topicsmith/corpus/token_match.h"
#include "topicsmith/formats/bigartm/dictionary_file.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/model_reader.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/profiles/profile_reader.h"
#include "topicsmith/store/living_corpus.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/steps/replacing.h"
#include "topicsmith/workspace/steps/vectors_step.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

/// Repeating the first import's options is natural, so only those that differ are refused.
void check_settings(const Change& change, const ImportSettings& settings, Input& input, bool had_documents) {
  const std::string root = change.state().root;
  if (input.has_documents() && had_documents && !settings.append &&
      change.state().description(kCorpusPart).info.documents > 0) {
    throw Error(fmt::format(
        "{} already holds documents. Add ‹append=true› to keep them, or ‹force=true› to replace them", root));
  }
  if (input.has_documents() && !had_documents) return;
  const Part* part = change.state().find(kCorpusPart);
  const auto stored = part == nullptr ? CorpusDescription() : kCorpusPart.description(*part);
  const auto check = [&](bool differs, std::string_view option) {
    if (!differs) return;
    throw UsageError(
        fmt::format("{} is fixed by a workspace's first import of documents. Leave it out, or import all "
                    "the documents again with ‹force=true›",
                    option));
  };
  const auto differs = [](const auto& given, const auto& kept) { return given && given != kept; };
  const auto is_new = [&](const ModalityChoice& choice) {
    const auto kept = std::ranges::find(stored.modalities, choice.name, &ModalityChoice::name);
    return kept == stored.modalities.end() || differs(choice.weight, kept->weight);
  };
  check(settings.language && analyzer_of(settings, true).language != stored.analyzer.language, "‹language›");
  check(differs(settings.filter.min_df, stored.filter.min_df), "‹min_df›");
  check(differs(settings.filter.max_df, stored.filter.max_df), "‹max_df›");
  check(differs(settings.filter.max_words, stored.filter.max_words), "‹max_words›");
  check(input.has_documents() && std::ranges::any_of(settings.modalities, is_new), "‹modalities›");
  const std::uint64_t lists = word_lists_checksum(settings, input.reading());
  check(lists != 0 && lists != stored.word_lists, "what ‹stop_words› and ‹lemmas› give");
  check(static_cast<bool>(settings.lemmatizer), "a lemmatizer");
  check(!settings.default_stop_words && stored.analyzer.stop_words, "‹default_stop_words=false›");
  check(!settings.phrases && std::ranges::count(stored.info.modalities, kPhraseModality, &ModalityInfo::name) > 0,
        "‹phrases=false›");
}

std::vector<InputPart> other_parts(const ImportSettings& settings, Input& input) {
  std::vector<InputPart> parts(input.others().begin(), input.others().end());
  for (const auto& [path, format] : {std::pair(settings.dictionary, InputFormat::kDictionary),
                                     std::pair(settings.cooccurrences, InputFormat::kCooccurrences),
                                     std::pair(settings.model, InputFormat::kModel)}) {
    if (path) parts.push_back(named_part(*path, format, input.reading()));
    if (std::ranges::count(parts, format, &InputPart::format) > 1) {
      throw UsageError(fmt::format("more than one of the files is {}. Name only one", describe(format)));
    }
  }
  std::ranges::stable_sort(parts, {}, &InputPart::format);  // so that a file of pairs replaces a dictionary's own
  return parts;
}

std::string source_name(const InputPart& part) {
  const auto phi = std::ranges::find_if(part.files, is_saved_phi);
  const std::filesystem::path path = (phi == part.files.end() ? part.files.front() : *phi).name;
  return as_utf8((part.files.size() > 1 ? path.parent_path() : path).filename().native());
}

/// As in BigARTM, naming some modalities leaves the others out.
void weigh_modalities(OutsideModel& model, std::span<const ModalityChoice> choices) {
  std::map<std::string, double> weights;
  for (const ModalityChoice& choice : choices) {
    (void)model.levels.back().phi.tokens.require_modality(choice.name);
    if (choice.weight && choice.weight->is_share)
      throw UsageError("a loaded model's modalities take plain weights, with no %");
    const auto saved = model.modality_weights.find(choice.name);
    const double usual = saved == model.modality_weights.end() ? 1 : saved->second;
    weights[choice.name] = choice.weight ? choice.weight->value : usual;
  }
  if (!weights.empty()) model.modality_weights = weights;
}

void store_table(Change& change, const InputPart& input, StoredCorpus& corpus, Reading& reading) {
  const Source& file = input.files.front();
  const bool is_dictionary = input.format == InputFormat::kDictionary;
  const auto [table, documents] =
      is_dictionary ? read_dictionary(file, reading) : OutsideDictionary{read_cooccurrences(file, reading)};
  if (corpus.documents.size() > 0) {
    const auto ids =
        find_tokens(match_tokens(table.tokens, corpus.vocabulary, corpus.description.analyzer), corpus.vocabulary);
    const auto unknown = std::ranges::count(ids, std::optional<TokenId>());
    if (unknown == std::ssize(ids)) throw InputError({file.name}, "the documents have none of its tokens");
    if (unknown > 0)
      reading.note(fmt::format("{}: the documents lack {} of it", file.name, count_of(unknown, "token")));
  }
  const PartId part = change.add(is_dictionary ? kDictionaryPart : kCooccurrencesPart,
                                 [&saved = table](const std::filesystem::path& folder) { saved.save(folder); });
  const TableInfo info{table.tokens.size(), table.cells.size(), documents};
  if (is_dictionary) {
    corpus.description.info.dictionary = info;
    corpus.dictionary = table.tokens;
  }
  if (!table.cells.empty()) {
    change.make_current(kCooccurrencesPart, part);
    corpus.description.info.cooccurrences = info;
  }
}

/// A workspace with no documents shows the terms of what it does hold.
void count_all_tokens(const Vocabulary& vocabulary, CorpusDescription& about) {
  count_tokens(vocabulary, filter_tokens(vocabulary, std::numeric_limits<std::uint64_t>::max(), false, {}), about);
}

void check_vocabulary(const StoredCorpus& corpus, bool has_model, const Context& context) {
  for (const ModalityChoice& choice : corpus.description.modalities) {
    if (!has_model) (void)corpus.vocabulary.require_modality(choice.name);
  }
  if (corpus.description.info.vocabulary > 0) return;
  const Repeats repeats =
      Repeats::find(corpus.documents, corpus.vocabulary, corpus.description.analyzer.prose, true, context);
  if (corpus.documents.size() > 1 && repeats.documents.originals().size() == 1) {
    throw Error(fmt::format(
        "the {} are all copies of one text, so they have no topics to tell apart. Is ‹text› the right field?",
        count_of(corpus.documents.size(), "document")));
  }
  throw UsageError("the frequency filter or the dictionary leaves no word; use a lower ‹min_df› or a higher ‹max_df›");
}

/// A model that came first and alone is not yet in these documents' terms.
void adopt_current_model(Change& change, const Context& context) {
  const Model model = load_model(change.state());
  const ModelInfo info = model_info(change.state());
  adopt_step(change, as_outside_model(model), {.settings = info.settings, .source = info.source}, context);
}

/// Throws for the options that only say how to read files.
void require_only_vectors(const ImportSettings& settings) {
  const InputOptions& input = settings.input;
  const FieldRoles& fields = input.fields;
  const FrequencyFilter& filter = settings.filter;
  const bool shapes_words = settings.language || settings.lemmas || settings.lemmatizer || !settings.phrases ||
                            !settings.stop_words.empty() || !settings.more_stop_words.empty() ||
                            !settings.default_stop_words || filter.min_df || filter.max_df || filter.max_words;
  const bool reads_files = input.format || input.encoding || input.split || input.id_prefix || !fields.text.empty() ||
                           fields.id || fields.date || !settings.modalities.empty() || settings.dictionary ||
                           settings.cooccurrences || settings.model;
  if (shapes_words || reads_files || settings.replace || settings.append) {
    throw UsageError(
        "‹paths› is missing. Without it, ‹encoder› and ‹vectors› are for the documents that the workspace holds, and "
        "take no other option of an import");
  }
}

/// A model that was trained on other vectors would misread these.
void follow_vectors(Change& change, const Snapshot& before, const CorpusDescription& about, Reading& reading) {
  const Part* model = change.state().find(kModelPart);
  const Part* earlier = before.find(kCorpusPart);
  const auto old = earlier == nullptr ? std::nullopt : kCorpusPart.description(*earlier).info.vectors;
  if (old && !about.info.vectors)
    reading.note("the old documents had vectors, and these have none. To keep them, add ‹encoder› or ‹vectors› again");
  if (model == nullptr || !about.info.vectors || (old && old->checksum == about.info.vectors->checksum)) return;
  if (!load_model_as_stored(before, *model).dictionary.weighting().landmarks) return;
  change.set_aside(kModelPart);
  change.set_aside(kTopicIndexPart);
  reading.note(
      "the model was trained on other vectors, and is set aside. `train` makes a new one, and `undo` brings both back");
}

void check_together(const ImportSettings& settings) {
  if (settings.replace_known && !settings.append)
    throw UsageError("‹replace=true› goes with ‹append=true›. To replace all the documents, use ‹force=true›");
  if (settings.replace && settings.append) throw UsageError("give ‹append=true› or ‹force=true›, not both");
  if (std::ranges::count(settings.modalities, kVectorModality, &ModalityChoice::name) > 0)
    throw UsageError("the weight of @vectors is a setting of training, so give it to build or train");
}

/// A few more documents change nothing of that.
void note_repeats(const StoredCorpus& corpus, Reading& reading, const Context& context) {
  if (corpus.holds_purchases() || 8 * corpus.documents.size() < 9 * corpus.stored_size) return;
  for (const std::string& note :
       describe_repeats(corpus.documents, corpus.vocabulary, corpus.description.analyzer.prose, context))
    reading.note(note);
}

void store_imported(Change& change, StoredCorpus& corpus, bool is_append, bool has_new_model, const Context& context) {
  if (!is_append) {
    if (corpus.has_changed()) change.set_aside(kWordIndexPart);
    corpus.store(change);
  } else if (has_new_model) {
    store_documents(change, corpus, Merging::kForTraining, context);
  } else {
    settle_documents(change, corpus, Merging::kAsNeeded, context);
  }
}

Imported give_vectors(Change& change, const ImportSettings& settings, const Context& context) {
  require_only_vectors(settings);
  const Snapshot before = change.state();
  StoredCorpus corpus = StoredCorpus::load(before, /*with_vectors=*/false);  // which may be damaged
  Reading reading;
  Imported imported;
  imported.report.encoded =
      VectorsStep(settings, corpus.description, nullptr, context).run(change, before, corpus, reading);
  follow_vectors(change, before, corpus.description, reading);
  corpus.store(change);
  imported.notes = std::move(reading.notes);
  return imported;
}

std::optional<std::pair<OutsideModel, ModelInfo>> read_model_among(std::span<const InputPart> others,
                                                                   const ImportSettings& settings,
                                                                   const TrainSettings& for_model, Reading& reading) {
  std::optional<std::pair<OutsideModel, ModelInfo>> outside;
  for (const InputPart& part : others) {
    if (part.format != InputFormat::kModel) continue;
    outside.emplace(read_outside_model(part, reading), ModelInfo{.settings = for_model, .source = source_name(part)});
    weigh_modalities(outside->first, settings.modalities);
  }
  return outside;
}

/// Grades and corrections outlast a new import of the same documents.
void carry_peoples_work(const Snapshot& before, Change& change, const Corpus& documents, Reading& reading) {
  if (set_assessment_aside(change, before, documents)) {
    reading.note(
        "the assessment of search is set aside, since most of the documents that it names are gone or have changed. "
        "`undo` brings it back with them");
  }
  keep_unchanged_corrections(before, change, documents, reading.notes);
}

}  // namespace

InputOptions import_options(const std::filesystem::path& root, const ImportSettings& settings,
                            const StoredCorpus& corpus) {
  const CorpusDescription& stored = corpus.description;
  InputOptions options = stored.alike(settings.input);
  options.scratch_folder = root;
  options.usual.id_prefix = stored.reading.id_prefix;
  accept_transactions(options, stored.profiling);
  options.transactions.stored = &corpus.documents;
  options.transactions.replaces = settings.replace_known;
  if (!options.split) options.split = stored.split;
  for (const ModalityChoice& choice : merge_choices(stored.modalities, settings.modalities)) {
    if (!comes_from_prose(choice.name)) options.fields.modalities.push_back(choice.name);
  }
  return options;
}

Imported import_step(Change& change, const ImportSettings& settings, const TrainSettings& for_model, NextStep next_step,
                     const Context& context) {
  check_together(settings);
  if (settings.only_gives_vectors()) return give_vectors(change, settings, context);
  const Snapshot before = change.state();
  if (settings.replace) change.set_aside_documents();
  StoredCorpus corpus = change.state().find(kCorpusPart) != nullptr
                            ? StoredCorpus::load(change.state())
                            : StoredCorpus{{.analyzer = {.prose = false}}, {}, Corpus({})};
  const bool had_documents = corpus.documents.size() > 0 || corpus.description.awaits_documents;
  Input input(import_options(change.state().root, settings, corpus), context);
  check_settings(change, settings, input, had_documents);
  VectorsStep vectors(settings, corpus.description, input.has_documents() ? &input : nullptr, context);

  Reading& reading = input.reading();
  Imported imported;
  const std::vector<InputPart> others = other_parts(settings, input);
  auto outside = read_model_among(others, settings, for_model, reading);
  if (input.has_documents()) imported.report = documents_step(change, input, settings, corpus, context);
  for (const InputPart& part : others) {
    if (part.format != InputFormat::kModel) store_table(change, part, corpus, reading);
  }
  if (corpus.documents.size() > 0) {
    if (corpus.stored_size == 0 || !others.empty()) {
      corpus.count_tokens();
      check_vocabulary(corpus, outside.has_value(), context);
    }
    if (input.has_documents()) note_repeats(corpus, reading, context);
  } else if (outside || corpus.dictionary) {
    count_all_tokens(outside ? outside->first.levels.back().phi.tokens : *corpus.dictionary, corpus.description);
  }
  imported.report.encoded = vectors.run(change, before, corpus, reading);
  follow_vectors(change, before, corpus.description, reading);
  if (input.has_documents() && (settings.replace_known || corpus.description.profiling))
    replace_documents(corpus, imported.report);
  store_imported(change, corpus, input.has_documents() && had_documents, next_step == NextStep::kTraining || outside,
                 context);

  if (settings.replace) carry_peoples_work(before, change, corpus.documents, reading);
  imported.has_model = outside.has_value();
  if (outside) {
    adopt_step(change, std::move(outside->first), std::move(outside->second), context);
  } else if (input.has_documents() && !had_documents && change.state().find(kModelPart) != nullptr) {
    adopt_current_model(change, context);
  }
  imported.report.formats = input.formats();
  imported.report.skipped_kinds = reading.skipped;
  for (const auto& [kind, count] : reading.skipped) imported.report.skipped += count;
  imported.notes = reading.notes;
  return imported;
}

}  // namespace topicsmith
