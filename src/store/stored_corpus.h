#pragma once

#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/filter.h"
#include "topicsmith/corpus/token_table.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/profiles/profiling.h"
#include "topicsmith/search/document_fields.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/descriptions.h"

namespace topicsmith {

/// What the catalogue says of a corpus part, whose folder holds the vocabulary.
struct CorpusDescription {
  std::vector<PartId> segments;
  FieldRoles fields;  // which new documents are expected to have too
  UsualReading reading;
  std::optional<int> split;
  AnalyzerSettings analyzer;
  FrequencyFilter filter;
  std::vector<ModalityChoice> modalities;  // as named at import
  CorpusInfo info;
  std::uint64_t word_lists = 0;                // the checksum of the files that the lexicon was made of
  std::shared_ptr<const Profiling> profiling;  // if the documents are clients; it is a part of its own
  bool awaits_documents = false;  // a model was trained elsewhere with these settings, and imports must keep to them
  std::vector<PartId> vectors;    // one for each segment, or none

  std::optional<bool> phrases;    // whether they are looked for; format 1 shows it by its first segment's files
  bool was_split = false;         // in some import
  bool has_new_rules = false;     // an append brought a language, so the earlier documents might now be read otherwise
  bool has_kept_phrases = false;  // a model's, which one import might not find

  // Format 1 lacks these, as its segments are its imports.
  std::optional<PartId> lineage;          // the first segment of the first import
  std::optional<std::uint64_t> arrived;   // documents, the removed ones too
  std::optional<std::uint64_t> appended;  // the documents at the end that the last append brought
  std::optional<PartId> vocabulary;       // the corpus part with the whole of it, if this one has only what changed

  [[nodiscard]] bool has_passages() const { return split || was_split; }
  [[nodiscard]] PartId first_segment() const { return lineage.value_or(segments.empty() ? 0 : segments.front()); }
  [[nodiscard]] std::uint64_t documents_ever() const { return arrived.value_or(info.documents); }

  /// The options for documents that are to be read as these were, but stay outside the workspace.
  [[nodiscard]] InputOptions alike(InputOptions options) const;
  /// For prose that no tokenizer has read. Throws a UsageError if one of the user's read the documents.
  void require_plain_prose() const;
};

struct StoredCorpus {
  CorpusDescription description;
  Vocabulary vocabulary;
  Corpus documents;

  std::optional<Vocabulary> dictionary;  // another tool's, which limits the tokens to train on

  // What the current indexes do not yet know.
  std::size_t stored_size = 0;            // when it was loaded
  std::vector<std::size_t> just_removed;  // ascending, by their numbers before that

  static StoredCorpus load(const Snapshot& snapshot, bool with_vectors = true);
  /// As the current corpus. Its segments must be stored already.
  void store(Change& change) const;

  [[nodiscard]] bool has_changed() const { return !just_removed.empty() || stored_size != documents.size(); }
  /// The documents that the last append brought, as far as they are left.
  [[nodiscard]] Range last_append() const;
  /// How many at the end have come since a model last learned the corpus's words; at most, if some were removed.
  [[nodiscard]] std::size_t appended_since(const ModelInfo& model, std::size_t its_documents) const;

  /// Fills in the description's counts of tokens.
  void count_tokens();

  [[nodiscard]] DocumentFields fields() const {
    return {documents, vocabulary, description.analyzer.prose, description.fields.date};
  }
  /// Whether its texts are what people wrote, and not lines of tokens.
  [[nodiscard]] bool has_text() const { return description.analyzer.prose || description.info.own_tokenizer; }

  /// Those are never repeats: two clients who buy the same are two clients.
  [[nodiscard]] bool holds_purchases() const {
    return description.profiling || !vocabulary.transaction_types().empty();
  }
  /// Opens other documents to be read as these were, with their fields and those among `modalities`.
  [[nodiscard]] std::unique_ptr<Input> open_alike(InputOptions options, const Vocabulary& modalities,
                                                  const Context& context) const;

  /// The tokens that pass the stop words, the dictionary and the frequency filter, by modality and commonest first.
  [[nodiscard]] std::vector<std::vector<TokenId>> usable_tokens() const {
    return usable_tokens(vocabulary, documents.size());
  }
  /// The same by other counts of the vocabulary, in so many documents.
  [[nodiscard]] std::vector<std::vector<TokenId>> usable_tokens(const Vocabulary& counted, std::size_t size,
                                                                TokenOrder order = TokenOrder::kCommonestFirst) const;
};

/// Fills in the description's counts of tokens, of which `kept` passed the filters.
void count_tokens(const Vocabulary& vocabulary, std::span<const std::vector<TokenId>> kept, CorpusDescription& about);

/// The current dictionary or co-occurrences, if there are any.
std::optional<TokenTable> load_table(const Snapshot& snapshot, const PartKind& kind);

/// With their vectors, if all have them. Only `rows` says which documents are removed.
Corpus load_segments(const Snapshot& snapshot, const CorpusDescription& about, RowMap rows = {});

}  // namespace topicsmith
