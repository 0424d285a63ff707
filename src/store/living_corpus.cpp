#include "topicsmith/store/living_corpus.h"

#include <algorithm>

#include "topicsmith/base/key_index.h"
#include "topicsmith/corpus/phrases.h"
#include "topicsmith/corpus/rewriting.h"
#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/search/field_pages.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_index.h"
#include "topicsmith/store/stored_model.h"

namespace topicsmith {
namespace {

/// Undoes what build_segment() counted, and forgets a token that no document is left with.
void take_from_counts(const Document& document, Vocabulary& vocabulary) {
  const auto take = [&](TokenId id, double count) {
    vocabulary.counts(id).tf -= count;
    vocabulary.counts(id).damped_tf -= damp(count);
  };
  std::vector<TokenCount> cells;
  document.plain_counts(cells);
  for (const auto [token, count] : cells) take(token, count);
  for (const Member& member : document.members()) take(member.token, member.count);
  document.all_counts(cells);
  for (const TokenCount& cell : cells) {
    if (--vocabulary.counts(cell.token).df == 0) vocabulary.forget(cell.token);
  }
}

bool can_be_read_again(const StoredCorpus& corpus) {
  return corpus.description.analyzer.prose && !corpus.description.analyzer.has_other_stems();
}

/// The keys of the current model's phrases that some document has. Without them a document's topics would change.
std::vector<std::string> phrases_in_use(const Snapshot& snapshot, const Vocabulary& vocabulary) {
  const auto phrases = vocabulary.find_modality(kPhraseModality);
  if (!phrases || snapshot.find(kModelPart) == nullptr) return {};
  const Vocabulary known = load_model_as_stored(snapshot, snapshot.require(kModelPart)).dictionary.tokens();
  const auto theirs = known.find_modality(kPhraseModality);
  std::vector<std::string> keys;
  for (std::size_t id = 0; theirs && id < vocabulary.size(); ++id) {
    const Token& token = vocabulary[id];
    if (token.modality == phrases && token.df > 0 && known.find(*theirs, token.key)) keys.emplace_back(token.key);
  }
  return keys;
}

PartId store_read_again(Change& change, StoredCorpus& corpus, Merging merging, const Context& context) {
  const std::vector<std::string> kept =
      merging == Merging::kForTraining ? std::vector<std::string>() : phrases_in_use(change.state(), corpus.vocabulary);
  if (merging == Merging::kForTraining) corpus.description.analyzer.han_words.reset();  // so that they are learned anew
  Vocabulary fresh;
  const PartId part = change.add(kSegmentPart, [&](const std::filesystem::path& folder) {
    corpus.description.info.empty =
        reread_documents(corpus.documents, corpus.vocabulary, corpus.description.analyzer, fresh, folder, context)
            .empty;
    if (corpus.description.phrases == true) find_phrases(folder, fresh, context, kept);
    write_field_pages(folder, context);
  });
  corpus.vocabulary = std::move(fresh);
  corpus.description.has_new_rules = false;
  corpus.description.has_kept_phrases = !kept.empty();
  return part;
}

PartId copy_vectors(Change& change, const Corpus& documents, const Context& context) {
  return change.add(kVectorsPart, [&](const std::filesystem::path& folder) {
    SegmentVectorsWriter writer(folder, documents.dimensions());
    for (std::size_t d = 0; d < documents.size(); ++d) {
      context.check();
      writer.add(documents[d].vectors());
    }
    writer.finish();
  });
}

void merge_segments(Change& change, StoredCorpus& corpus, std::size_t first, Merging merging, const Context& context) {
  CorpusDescription& about = corpus.description;
  RowMap rows = corpus.documents.rows();
  const Corpus documents = corpus.documents.from(rows.documents_of(first).begin);
  const bool has_vectors = !about.vectors.empty();
  about.appended = corpus.last_append().size();
  about.lineage = about.first_segment();
  for (std::vector<PartId>* parts : {&about.segments, &about.vectors}) {
    for (; parts->size() > first; parts->pop_back()) change.discard_if_new(parts->back());
  }
  rows.keep_pieces(first);
  if (documents.size() > 0) {
    // Under other rules, the model would no longer know the old documents' words.
    const bool keeps_words =
        about.has_new_rules && merging == Merging::kAsNeeded && change.state().find(kModelPart) != nullptr;
    const auto copy = [&](const std::filesystem::path& folder) {
      copy_documents(documents, folder, context);
      write_field_pages(folder, context);
    };
    about.segments.push_back(first == 0 && can_be_read_again(corpus) && !keeps_words
                                 ? store_read_again(change, corpus, merging, context)
                                 : change.add(kSegmentPart, copy));
    if (has_vectors) about.vectors.push_back(copy_vectors(change, documents, context));
  }
  corpus.documents = load_segments(change.state(), about, std::move(rows));
  if (first > 0) return;
  about.vocabulary.reset();
  change.set_aside(kWordIndexPart);
  change.set_aside(kTopicIndexPart);
}

/// Rewriting so few words costs no more than the files of a new segment do.
bool is_tiny(const StoredCorpus& corpus) {
  constexpr std::size_t kFewWords = 10'000;
  std::size_t words = 0;
  for (std::size_t d = 0; d < corpus.documents.size() && words < kFewWords; ++d)
    words += 1 + corpus.documents[d].sequence_size() + corpus.documents[d].members().size();
  return words < kFewWords;
}

}  // namespace

std::uint64_t count_duplicates(const Corpus& corpus, const Corpus& among) {
  KeyIndex texts(among.size());
  for (std::size_t d = 0; d < among.size(); ++d) {
    if (const std::uint64_t hash = among[d].text_hash(); hash != 0) texts.add(hash);
  }
  std::vector<bool> is_met(texts.size());
  std::uint64_t duplicates = 0;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    const auto text = texts.find(corpus[d].text_hash());
    if (!text) continue;
    if (is_met[*text]) ++duplicates;
    is_met[*text] = true;
  }
  return duplicates;
}

void remove_documents(StoredCorpus& corpus, std::span<const std::size_t> documents) {
  if (documents.empty()) return;
  CorpusDescription& about = corpus.description;
  CorpusInfo& info = about.info;
  const Corpus removed = corpus.documents.subset({documents.begin(), documents.end()});
  for (std::size_t d = 0; d < removed.size(); ++d) {
    const Document document = removed[d];
    take_from_counts(document, corpus.vocabulary);
    if (document.cell_count() == 0 && document.members().empty()) --info.empty;
    if (!info.vectors || document.vectors().empty()) continue;
    --info.vectors->documents;
    info.vectors->passages -= document.vectors().size();
  }
  const Range appended = corpus.last_append();
  about.appended = appended.size() - static_cast<std::size_t>(std::ranges::count_if(
                                         documents, [&](std::size_t document) { return appended.contains(document); }));
  about.arrived = about.documents_ever();
  info.duplicates -= count_duplicates(corpus.documents, removed);
  RowMap rows = corpus.documents.rows();
  rows.remove(documents);
  const std::span<const CorpusSegment> segments = corpus.documents.segments();
  corpus.documents = Corpus({segments.begin(), segments.end()}, std::move(rows));
  info.duplicates += count_duplicates(corpus.documents, removed);
  info.documents = corpus.documents.size();
  corpus.just_removed.assign(documents.begin(), documents.end());
}

// Up to a fiftieth of the documents bring hardly a phrase, and in a large corpus they are not worth its rewriting.
bool needs_reading_again(const StoredCorpus& corpus) {
  constexpr double kCheapTokens = 2e6;
  const RowMap& rows = corpus.documents.rows();
  if (!can_be_read_again(corpus)) return false;
  if (corpus.description.has_new_rules) return true;
  if ((rows.is_whole() && !corpus.description.has_kept_phrases) || corpus.description.phrases != true) return false;
  const std::size_t first_rows = corpus.documents.segments()[0].size();
  const std::size_t changed = first_rows + rows.size() - 2 * rows.documents_of(0).size();
  return corpus.description.info.tokens < kCheapTokens || 50 * changed > first_rows;
}

void store_documents(Change& change, StoredCorpus& corpus, Merging merging, const Context& context) {
  const RowMap& rows = corpus.documents.rows();
  const bool merges_all = merging == Merging::kAll || (!rows.is_whole() && is_tiny(corpus)) ||
                          (merging == Merging::kForTraining && needs_reading_again(corpus));
  const std::size_t first = merges_all ? 0 : rows.first_to_merge();
  if (first < rows.pieces()) merge_segments(change, corpus, first, merging, context);
  if (corpus.documents.size() > 0) corpus.count_tokens();
  corpus.store(change);
  if (change.state().find(kModelPart) != nullptr) {
    update_word_index(change, corpus, context);
  } else {
    change.set_aside(kWordIndexPart);
  }
}

void settle_documents(Change& change, StoredCorpus& corpus, Merging merging, const Context& context) {
  store_documents(change, corpus, merging, context);
  const Part* model = change.state().find(kModelPart);
  if (model != nullptr) update_topic_index(change, corpus, load_model_as_stored(change.state(), *model), context);
}

}  // namespace topicsmith
