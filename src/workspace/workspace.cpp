#include "topicsmith/workspace/workspace.h"

#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/profiles/typed_purchases.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/map.h"
#include "topicsmith/workspace/steps/correction_steps.h"

namespace topicsmith {

Workspace::Workspace(const Snapshot& snapshot, std::shared_ptr<Embedders> embedders)
    : snapshot_(snapshot),
      model_(load_model(snapshot, model_info_)),
      corpus_(StoredCorpus::load(snapshot)),
      word_pieces_(load_pieces(snapshot, kWordIndexPart, corpus_.documents.size())),
      words_(word_pieces_, corpus_.documents, corpus_.vocabulary),
      map_memory_(std::make_shared<MapMemory>()) {
  const std::filesystem::path folder = snapshot.checked_folder(kTopicIndexPart);
  const IndexPieces pieces = load_pieces(snapshot, kTopicIndexPart, corpus_.documents.size());
  indexes_ = open_levels(pieces, model_);
  if (Assignment::is_in(folder)) {
    assignment_.emplace(folder, indexes_, model_);
  } else {
    assignment_.emplace(
        ModelledCorpus{corpus_.documents, corpus_.vocabulary, model_, corpus_.description.analyzer.prose}, indexes_,
        Context());
  }
  assignment_->correct(corrections_in_force(snapshot, corpus_.documents, model_));
  indexed_.emplace(IndexedCorpus{corpus_.documents, corpus_.vocabulary, model_, words_, indexes_, *assignment_,
                                 corpus_.description.analyzer.prose || corpus_.documents.has_repeated_tokens(),
                                 corpus_.description.analyzer, corpus_.fields()});
  if (corpus_.has_text()) indexed_->text = std::make_shared<LazyTextIndex>(word_pieces_, corpus_.documents);
  indexed_->numbering = std::to_string(hash_bytes(exact_json(snapshot.require(kCorpusPart))));
  indexed_->has_copies = !corpus_.holds_purchases();
  const Whole of_texts = corpus_.description.has_passages() ? Whole::kText : Whole::kNone;
  const auto& profiling = corpus_.description.profiling;
  clusters_.emplace(*indexed_, profiling && profiling->rules.per ? Whole::kClient : of_texts);
  if (const auto& vectors = corpus_.description.info.vectors) {
    if (!embedders) embedders = std::make_shared<Embedders>();
    indexed_->embedder = [embedders = std::move(embedders), &vectors](const Context& context) {
      return embedders->of(*vectors, context);
    };
  }
}

std::size_t Workspace::level_index(std::optional<int> level) const { return topicsmith::level_index(model_, level); }

Record Workspace::as_query(Record record) const {
  const Profiling* profiling = corpus_.description.profiling.get();
  if (profiling == nullptr || !record.is_prose) return record;
  return as_purchases(std::move(record), model_.dictionary, *profiling);
}

Population Workspace::population(const Breakdown& breakdown, const Context& context) const {
  Dating dating;
  if (const auto& profiling = corpus_.description.profiling)
    dating = {profiling->rules.per.value_or(Period::kDay),
              "a profile has no one date. Import with ‹date› and ‹per=month›"};
  return {*indexed_, *clusters_, breakdown, dating, context};
}

std::string workspace_name(const std::filesystem::path& root) {
  return (std::filesystem::absolute(root) / "").lexically_normal().parent_path().filename();
}

}  // namespace topicsmith
