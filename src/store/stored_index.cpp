#include "topicsmith/store/stored_index.h"

#include "topicsmith/search/lone_words.h"
#include "topicsmith/search/place_piece.h"
#include "topicsmith/search/posting_piece.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostPatches = 32;

/// What a later part says of the current index, of which it keeps the first pieces.
IndexDescription inherited_description(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind,
                                       std::size_t pieces) {
  IndexDescription description = snapshot.description(kind);
  const PartId current = snapshot.require(kind).id;
  description.earlier.push_back(current);
  description.earlier.resize(pieces);
  for (StoredPatch& patch : description.patches)
    patch = {patch.part == 0 ? current : patch.part, patch.level, std::min(patch.pieces, pieces)};
  return description;
}

/// The pieces of an index that stay as they are, and the documents after them, which need a new one.
struct Extension {
  /// Of no index.
  explicit Extension(Corpus corpus) : documents(std::move(corpus)) {}

  Extension(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind, const StoredCorpus& corpus)
      : kept(load_pieces(snapshot, kind, corpus.stored_size)), documents(corpus.documents) {
    kept.rows.remove(corpus.just_removed);
    RowMap grown = kept.rows;
    if (grown.size() < documents.size()) grown.add_piece(documents.size() - grown.size());
    const std::size_t pieces = std::min(grown.first_to_merge(), kept.rows.pieces());
    kept.rows.keep_pieces(pieces);
    kept.folders.resize(pieces);
    for (IndexPatch& patch : kept.patches) patch.pieces = std::min(patch.pieces, pieces);
    description = inherited_description(snapshot, kind, pieces);
    documents = documents.from(kept.rows.size());
  }

  /// Saves and returns all the pieces, of which the new one is in that folder.
  [[nodiscard]] IndexPieces save(const fs::path& folder) const {
    IndexPieces all = kept;
    if (has_piece()) {
      all.folders.push_back(folder);
      all.rows.add_piece(documents.size());
    }
    if (!kept.folders.empty()) all.rows.save(folder);
    return all;
  }

  [[nodiscard]] bool has_piece() const { return documents.size() > 0 || kept.folders.empty(); }

  IndexDescription description;
  IndexPieces kept;
  Corpus documents;
};

bool has_assignment(const Snapshot& snapshot) {
  return snapshot.find(kTopicIndexPart) != nullptr && Assignment::is_in(snapshot.checked_folder(kTopicIndexPart));
}

ModelledCorpus modelled(const StoredCorpus& corpus, const Model& model) {
  return {corpus.documents, corpus.vocabulary, model, corpus.description.analyzer.prose};
}

}  // namespace

IndexPieces load_pieces(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind, std::size_t documents) {
  const fs::path own = snapshot.checked_folder(kind);
  IndexPieces pieces{{}, RowMap::load(own).value_or(RowMap(documents))};
  snapshot.check_presence(snapshot.require(kind));  // or a file that was pruned just now would pass for absent
  const IndexDescription description = snapshot.description(kind);
  const auto folder_of = [&](PartId id) { return id == 0 ? own : snapshot.checked_folder(snapshot.part(id)); };
  for (const PartId id : description.earlier) pieces.folders.push_back(folder_of(id));
  for (const StoredPatch& patch : description.patches)
    pieces.patches.push_back({folder_of(patch.part), patch.level, patch.pieces});
  if (pieces.folders.size() < pieces.rows.pieces()) pieces.folders.push_back(own);
  return pieces;
}

std::vector<TopicIndex> open_levels(const IndexPieces& pieces, const Model& model) {
  std::vector<TopicIndex> indexes;
  for (std::size_t level = 0; level < model.levels.size(); ++level) indexes.emplace_back(pieces, model, level);
  return indexes;
}

bool has_word_index(const Snapshot& snapshot) {
  const Part* part = snapshot.find(kWordIndexPart);
  return part != nullptr && (!kWordIndexPart.description(*part).earlier.empty() ||
                             PostingPiece::can_be_extended(snapshot.checked_folder(*part)));
}

void update_word_index(Change& change, const StoredCorpus& corpus, const Context& context) {
  const Snapshot& snapshot = change.state();
  const bool extends = has_word_index(snapshot);
  if (extends && !corpus.has_changed()) return;
  const Extension extension = extends ? Extension(snapshot, kWordIndexPart, corpus) : Extension(corpus.documents);
  const auto write = [&](const fs::path& folder) {
    (void)extension.save(folder);
    if (!extension.has_piece()) return;
    PostingPiece::write(folder, extension.documents, WordWeights(corpus.vocabulary, corpus.documents.size()), context);
    if (corpus.has_text()) PlacePiece::write(folder, extension.documents, context);
  };
  change.add(kWordIndexPart, write, extension.description);
}

void update_topic_index(Change& change, const StoredCorpus& corpus, const Model& model, const Context& context) {
  const Snapshot& snapshot = change.state();
  const Extension extension =
      has_assignment(snapshot) ? Extension(snapshot, kTopicIndexPart, corpus) : Extension(corpus.documents);
  std::optional<Collection> collection;
  if (extension.has_piece())
    collection.emplace(extension.documents, corpus.vocabulary, model.dictionary, context,
                       BlockLimits{.cached_bytes = 0});
  if (extension.kept.folders.empty()) {
    write_topic_index(
        change, corpus, model, collection.value(), [](const ModelledCorpus&, const Assignment&) {}, context);
    return;
  }

  const std::vector<TopicIndex> before = open_levels(load_pieces(snapshot, kTopicIndexPart, corpus.stored_size), model);
  Assignment assignment(snapshot.checked_folder(kTopicIndexPart), before, model);
  const ModelledCorpus source = modelled(corpus, model);
  const auto number_of = [&](std::size_t row) { return extension.kept.rows.size() + row; };
  const auto write = [&](const fs::path& folder) {
    if (collection)
      write_topic_piece(folder, source, *collection, number_of, {0, model.levels.size()}, assignment.lone_words(),
                        context);
    assignment.update(corpus.just_removed, number_of(0), before, source, open_levels(extension.save(folder), model),
                      context);
    assignment.save(folder);
  };
  change.add(kTopicIndexPart, write, extension.description);
}

std::vector<IndexSummary> write_topic_index(Change& change, const StoredCorpus& corpus, const Model& model,
                                            const Collection& collection, OnAssigned on_assigned,
                                            const Context& context) {
  std::vector<IndexSummary> summaries;
  change.add(kTopicIndexPart, [&](const fs::path& folder) {
    const ModelledCorpus source = modelled(corpus, model);
    const std::vector<TokenId> lone_words = find_lone_words(source, context);
    summaries = write_topic_piece(
        folder, source, collection, [](std::size_t row) { return row; }, {0, model.levels.size()}, lone_words, context);
    const Assignment assignment(source, open_levels({{folder}, RowMap(collection.size())}, model), context, lone_words);
    assignment.save(folder);
    on_assigned(source, assignment);
  });
  return summaries;
}

bool can_patch_topic_index(const Snapshot& snapshot) {
  return has_assignment(snapshot) && snapshot.description(kTopicIndexPart).patches.size() < kMostPatches;
}

void patch_topic_index(Change& change, const StoredCorpus& corpus, const Model& before, const Model& model,
                       const LevelEdit& edit, OnAssigned on_assigned, const Context& context) {
  const Snapshot& snapshot = change.state();
  IndexPieces pieces = load_pieces(snapshot, kTopicIndexPart, corpus.documents.size());
  const std::vector<TopicIndex> old_indexes = open_levels(pieces, before);
  Assignment assignment(snapshot.checked_folder(kTopicIndexPart), old_indexes, before);
  IndexDescription description = inherited_description(snapshot, kTopicIndexPart, pieces.folders.size());
  description.patches.push_back({0, edit.level, pieces.folders.size()});

  const Corpus documents = corpus.documents.subset(edit.documents);
  const Collection collection(documents, corpus.vocabulary, model.dictionary, context, {.cached_bytes = 0});
  const ModelledCorpus source = modelled(corpus, model);
  const auto write = [&](const fs::path& folder) {
    write_topic_piece(
        folder, source, collection, [&](std::size_t row) { return edit.documents[row]; }, {edit.level, edit.level + 1},
        assignment.lone_words(), context);
    TopicIndex::mark_as_patch(folder, edit.documents, pieces.rows, edit.places);
    pieces.rows.save(folder);
    pieces.patches.push_back({folder, edit.level, pieces.folders.size()});
    assignment.update(edit, old_indexes, source, open_levels(pieces, model), context);
    assignment.save(folder);
    on_assigned(source, assignment);
  };
  change.add(kTopicIndexPart, write, description);
}

}  // namespace topicsmith
