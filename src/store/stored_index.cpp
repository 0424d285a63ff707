#include "topicsmith/store/stored_index.h"

#include "topicsmith/search/place_piece.h"
#include "topicsmith/search/posting_piece.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

/// The pieces of an index that stay as they are, and the documents after them, which need a new one.
struct Extension {
  /// Of no index.
  explicit Extension(Corpus corpus) : documents(std::move(corpus)) {}

  Extension(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind, const StoredCorpus& corpus)
      : description(snapshot.description(kind)),
        kept(load_pieces(snapshot, kind, corpus.stored_size)),
        documents(corpus.documents) {
    description.earlier.push_back(snapshot.require(kind).id);
    kept.rows.remove(corpus.just_removed);
    RowMap grown = kept.rows;
    if (grown.size() < documents.size()) grown.add_piece(documents.size() - grown.size());
    const std::size_t pieces = std::min(grown.first_to_merge(), kept.rows.pieces());
    kept.rows.keep_pieces(pieces);
    kept.folders.resize(pieces);
    description.earlier.resize(pieces);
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

ModelledCorpus modelled(const StoredCorpus& corpus, const Model& model) {
  return {corpus.documents, corpus.vocabulary, model, corpus.description.analyzer.prose};
}

}  // namespace

IndexPieces load_pieces(const Snapshot& snapshot, const TypedPartKind<IndexDescription>& kind, std::size_t documents) {
  const fs::path own = snapshot.checked_folder(kind);
  IndexPieces pieces{{}, RowMap::load(own).value_or(RowMap(documents))};
  snapshot.check_presence(snapshot.require(kind));  // or a file that was pruned just now would pass for absent
  for (const PartId id : snapshot.description(kind).earlier)
    pieces.folders.push_back(snapshot.checked_folder(snapshot.part(id)));
  if (pieces.folders.size() < pieces.rows.pieces()) pieces.folders.push_back(own);
  return pieces;
}

std::vector<TopicIndex> open_levels(const IndexPieces& pieces, const Model& model) {
  std::vector<TopicIndex> indexes;
  for (const Level& level : model.levels) indexes.emplace_back(pieces, indexes.size(), level.topics);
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
  const bool extends =
      snapshot.find(kTopicIndexPart) != nullptr && Assignment::is_in(snapshot.checked_folder(kTopicIndexPart));
  const Extension extension = extends ? Extension(snapshot, kTopicIndexPart, corpus) : Extension(corpus.documents);
  std::optional<Collection> collection;
  if (extension.has_piece())
    collection.emplace(extension.documents, corpus.vocabulary, model.dictionary, context,
                       BlockLimits{.cached_bytes = 0});
  if (extension.kept.folders.empty()) {
    write_topic_index(
        change, corpus, model, collection.value(), [](const ModelledCorpus&, const Assignment&) {}, context);
    return;
  }

  const IndexPieces before = load_pieces(snapshot, kTopicIndexPart, corpus.stored_size);
  Assignment assignment(snapshot.checked_folder(kTopicIndexPart), before, model);
  const auto write = [&](const fs::path& folder) {
    for (std::size_t level = 0; collection && level < model.levels.size(); ++level)
      TopicIndex::write(folder, model, level, *collection, context);
    assignment.update(corpus.just_removed, open_levels(before, model), modelled(corpus, model),
                      open_levels(extension.save(folder), model), context);
    assignment.save(folder, extension.kept.rows.size());
  };
  change.add(kTopicIndexPart, write, extension.description);
}

std::vector<IndexSummary> write_topic_index(Change& change, const StoredCorpus& corpus, const Model& model,
                                            const Collection& collection,
                                            FunctionRef<void(const ModelledCorpus&, const Assignment&)> on_assigned,
                                            const Context& context) {
  std::vector<IndexSummary> summaries;
  change.add(kTopicIndexPart, [&](const fs::path& folder) {
    for (std::size_t level = 0; level < model.levels.size(); ++level)
      summaries.push_back(TopicIndex::write(folder, model, level, collection, context));
    const ModelledCorpus source = modelled(corpus, model);
    const Assignment assignment(source, open_levels({{folder}, RowMap(collection.size())}, model), context);
    assignment.save(folder, 0);
    on_assigned(source, assignment);
  });
  return summaries;
}

}  // namespace topicsmith
