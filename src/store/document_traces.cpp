#include "topicsmith/store/document_traces.h"

#include <set>

#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

std::optional<PartId> first_pruned_corpus(const Snapshot& snapshot) {
  std::optional<PartId> first;
  for (const Revision& revision : snapshot.revisions()) {
    const PartId id = revision.parts.at(std::string(kCorpusPart.role));
    if (snapshot.contents.is_pruned(id)) first = std::min(id, first.value_or(id));
  }
  return first;
}

Vocabulary vocabulary_of(const Snapshot& snapshot, const Part& corpus) {
  const Part& whole = snapshot.part(kCorpusPart.description(corpus).vocabulary.value_or(corpus.id));
  return Vocabulary::load(snapshot.checked_folder(whole), snapshot.checked_folder(corpus));
}

}  // namespace

std::vector<DocumentTrace> find_traces(const Snapshot& snapshot, DocumentChoice choose, bool reads_tokens,
                                       const Context& context) {
  std::vector<DocumentTrace> traces;
  std::set<std::pair<PartId, PartId>> seen;  // a segment and its vectors, which may come later or be replaced
  for (const Part* corpus : snapshot.all(kCorpusPart)) {
    if (corpus->pruned) continue;
    context.report("Searching the history", ratio(corpus->id, snapshot.contents.last_part()));
    const CorpusDescription about = kCorpusPart.description(*corpus);
    const bool has_vectors = about.vectors.size() == about.segments.size();
    std::optional<Vocabulary> vocabulary;
    for (std::size_t i = 0; i < about.segments.size(); ++i) {
      if (!seen.emplace(about.segments[i], has_vectors ? about.vectors[i] : 0).second) continue;
      if (!vocabulary)
        vocabulary = reads_tokens && !about.analyzer.prose ? vocabulary_of(snapshot, *corpus) : Vocabulary();
      CorpusDescription one{.segments = {about.segments[i]}, .info = about.info};
      if (has_vectors) one.vectors = {about.vectors[i]};
      const Corpus rows = load_segments(snapshot, one);
      std::vector<std::size_t> chosen = choose({rows, *vocabulary, about.analyzer.prose, about.fields.date}, about);
      if (chosen.empty()) continue;
      traces.push_back(
          {about.segments[i], rows.subset(std::move(chosen)), about.info.vectors.value_or(VectorsInfo()).checksum});
    }
  }
  return traces;
}

bool has_pruned_documents(const Snapshot& snapshot) { return first_pruned_corpus(snapshot).has_value(); }

PartId first_part_to_scrub(const Snapshot& snapshot, std::span<const DocumentTrace> traces) {
  PartId first = first_pruned_corpus(snapshot).value_or(snapshot.contents.last_part() + 1);
  for (const DocumentTrace& trace : traces) first = std::min(first, trace.segment);
  return first;
}

bool holds_topics(const Part& part) { return kModelPart.is(part) || kTrialPart.is(part) || kTopicsPart.is(part); }

bool is_outside_model(const Snapshot& snapshot, const Part& model) {
  const ModelDescription about = kModelPart.description(model);
  return about.info.source || kCorpusPart.description(snapshot.part(about.corpus)).awaits_documents;
}

}  // namespace topicsmith
