#include "topicsmith/store/stored_corpus.h"

#include <utility>

#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/corpus/token_match.h"
#include "topicsmith/profiles/profile_reader.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

InputOptions CorpusDescription::alike(InputOptions options) const {
  options.usual_fields = fields;
  options.usual = reading;
  options.usual.id_prefix.clear();  // the user will look the results up by their own ids
  if (options.are_queries && reading.format == "text") options.usual.extension.reset();  // a file has many of those
  return options;
}

void CorpusDescription::require_plain_prose() const {
  if (!info.own_tokenizer) return;
  throw UsageError(
      "this workspace was made with a tokenizer of your own, which must read every new text and query too. In Python, "
      "open it with Workspace(path, tokenizer=...); elsewhere give ready-made tokens, or search by ‹doc› or ‹topic›");
}

StoredCorpus StoredCorpus::load(const Snapshot& snapshot, bool with_vectors) {
  CorpusDescription description = snapshot.description(kCorpusPart);
  if (const Part* lexicon = snapshot.find(kLexiconPart)) {
    description.analyzer.lexicon = std::make_shared<const Lexicon>(snapshot.checked_folder(*lexicon));
  }
  description.analyzer.han_words = HanWords::load(snapshot.checked_folder(kCorpusPart));
  if (auto profiling = snapshot.records(kProfilingPart))
    description.profiling = std::make_shared<const Profiling>(std::move(*profiling));
  const std::filesystem::path folder = snapshot.checked_folder(kCorpusPart);
  RowMap rows = RowMap::load(folder).value_or(RowMap());
  snapshot.check_presence(snapshot.require(kCorpusPart));  // or a file that was pruned just now would pass for absent
  if (!description.phrases && !description.segments.empty())
    description.phrases =
        std::ranges::count(snapshot.part(description.segments[0]).files, kPhrasesFile, &StoredFile::name) > 0;
  if (!description.vocabulary) description.vocabulary = snapshot.require(kCorpusPart).id;
  StoredCorpus corpus{
      description, Vocabulary::load(snapshot.checked_folder(snapshot.part(*description.vocabulary)), folder),
      load_segments(snapshot, with_vectors ? description : CorpusDescription{.segments = description.segments},
                    std::move(rows))};
  corpus.stored_size = corpus.documents.size();
  if (auto table = load_table(snapshot, kDictionaryPart)) corpus.dictionary = std::move(table->tokens);
  return corpus;
}

void StoredCorpus::store(Change& change) const {
  constexpr std::size_t kMostChanged = 1 << 14;  // tokens, which take a megabyte
  CorpusDescription about = description;
  const Snapshot& snapshot = change.state();
  std::vector<TokenId> changed;
  if (about.vocabulary) changed = vocabulary.changed_since(snapshot.checked_folder(snapshot.part(*about.vocabulary)));
  if (changed.size() > std::min(kMostChanged, vocabulary.size() / 2) || !has_changed()) about.vocabulary.reset();
  const auto write = [&](const std::filesystem::path& folder) {
    if (about.vocabulary) vocabulary.save_changes(folder, changed);
    if (!about.vocabulary) vocabulary.save(folder);
    if (documents.rows().has_removed()) documents.rows().save(folder);
    if (about.analyzer.han_words) about.analyzer.han_words->save(folder);
  };
  change.add(kCorpusPart, write, about);
}

Range StoredCorpus::last_append() const {
  const std::size_t segments = documents.segments().size();
  const std::size_t last = segments > 1 ? documents.segments().back().size() : 0;
  return {documents.size() - description.appended.value_or(last), documents.size()};
}

std::size_t StoredCorpus::appended_since(const ModelInfo& model, std::size_t its_documents) const {
  const std::uint64_t ever = description.documents_ever();
  return std::min<std::size_t>(documents.size(), ever - std::min(ever, model.arrived.value_or(its_documents)));
}

void StoredCorpus::count_tokens() {
  topicsmith::count_tokens(vocabulary, usable_tokens(vocabulary, documents.size(), TokenOrder::kAny), description);
}

std::vector<std::vector<TokenId>> StoredCorpus::usable_tokens(const Vocabulary& counted, std::size_t size,
                                                              TokenOrder order) const {
  const AnalyzerSettings& analyzer = description.analyzer;
  std::vector<bool> barred(vocabulary.size());
  FrequencyFilter filter = description.filter;
  if (dictionary) {
    for (std::size_t id = 0; id < vocabulary.size(); ++id) {
      barred[id] = !analyzer.prose || vocabulary.modalities()[vocabulary[id].modality] == kTextModality;
    }
    for (const auto id : find_tokens(match_tokens(*dictionary, vocabulary, analyzer), vocabulary)) {
      if (id) barred[*id] = false;
    }
    // It has made the choice that the defaults would.
    filter = {filter.min_df.value_or(Amount{0}), filter.max_df.value_or(Amount{1, true}),
              filter.max_words.value_or(vocabulary.size())};
  }
  // Prose has lost its stop words already.
  for (std::size_t id = 0; id < vocabulary.size() && analyzer.lexicon && !analyzer.prose; ++id) {
    if (analyzer.lexicon->find(Lexicon::Kind::kStop, vocabulary[id].key)) barred[id] = true;
  }
  return filter_tokens(counted, size, analyzer.prose, filter, barred, order);
}

std::optional<TokenTable> load_table(const Snapshot& snapshot, const PartKind& kind) {
  const Part* part = snapshot.find(kind);
  if (part == nullptr) return std::nullopt;
  return TokenTable::load(snapshot.checked_folder(*part));
}

Corpus load_segments(const Snapshot& snapshot, const CorpusDescription& about, RowMap rows) {
  std::vector<CorpusSegment> segments;
  for (const PartId id : about.segments) {
    segments.emplace_back(snapshot.checked_folder(snapshot.part(id)));
    snapshot.check_presence(snapshot.part(id));  // or an optional file that was pruned just now would pass for absent
  }
  for (std::size_t i = 0; i < segments.size() && about.vectors.size() == segments.size(); ++i) {
    const std::filesystem::path folder = snapshot.checked_folder(snapshot.part(about.vectors[i]));
    segments[i].attach(std::make_shared<const SegmentVectors>(folder, about.info.vectors.value().dimensions));
  }
  return Corpus(std::move(segments), std::move(rows));
}

void count_tokens(const Vocabulary& vocabulary, std::span<const std::vector<TokenId>> kept, CorpusDescription& about) {
  CorpusInfo& info = about.info;
  info.tokens = 0;
  info.vocabulary = 0;
  info.modalities.clear();
  if (about.analyzer.prose) info.language = about.analyzer.language;
  for (const std::string& name : vocabulary.modalities()) info.modalities.push_back({name});
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    if (const TokenStats& token = vocabulary.stats(id); token.key_bytes > 0) ++info.modalities[token.modality].dropped;
  }
  for (std::size_t m = 0; m < kept.size(); ++m) {
    ModalityInfo& modality = info.modalities[m];
    for (const TokenId id : kept[m]) modality.tokens += vocabulary.stats(id).tf;
    modality.vocabulary = kept[m].size();
    modality.dropped -= kept[m].size();
    if (about.analyzer.prose && modality.name == kPhraseModality) continue;  // their words are counted already
    info.tokens += modality.tokens;
    info.vocabulary += modality.vocabulary;
  }
}

std::unique_ptr<Input> StoredCorpus::open_alike(InputOptions options, const Vocabulary& modalities,
                                                const Context& context) const {
  accept_transactions(options, description.profiling);
  for (const std::string& name : modalities.modalities()) {
    if (!comes_from_prose(name) && name != kVectorModality) options.fields.modalities.push_back(name);
  }
  auto input = std::make_unique<Input>(description.alike(std::move(options)), context);
  input->require_only_documents();
  if (input->is_prose()) description.require_plain_prose();
  return input;
}

}  // namespace topicsmith
