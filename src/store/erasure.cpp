#include "topicsmith/store/erasure.h"

#include <fmt/core.h>

#include <map>

#include "topicsmith/base/column.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/workspace_names.h"
#include "topicsmith/formats/workspace_files.h"
#include "topicsmith/store/living_corpus.h"
#include "topicsmith/store/model_scrubbing.h"
#include "topicsmith/store/pruning.h"
#include "topicsmith/store/record_scrubbing.h"
#include "topicsmith/store/timeline.h"
#include "topicsmith/text/han_words.h"

namespace topicsmith {
namespace {

/// People copy a word as it is shown, which may be a dictionary form that no text has.
ErasedWords shown_words(const StoredCorpus& corpus, std::span<const std::size_t> documents) {
  std::map<TokenId, std::uint64_t> df;
  for (const std::size_t document : documents) {
    for (const TokenCount& cell : corpus.documents[document].counts()) ++df[cell.token];
  }
  ErasedWords words;
  for (const auto& [token, count] : df) {
    if (count == corpus.vocabulary[token].df) words.add_erased(corpus.vocabulary[token].form);
  }
  return words;
}

void find_words(const Erasure& erasure, const Corpus& kept, ErasedWords& words, const Context& context) {
  words.ids.insert(erasure.pruned.begin(), erasure.pruned.end());
  for (const DocumentTrace& trace : erasure.traces) words.add_erased(trace.documents);
  for (const std::string& id : erasure.pruned) words.add_erased(id);
  if (!erasure.pruned.empty()) words.take_lost_for_erased();
  words.add_kept(kept, context);
  // A condition may have met only an earlier version, or a document of an earlier import with the same id.
  for (std::size_t d = 0; d < kept.size(); ++d) {
    if (const auto live = words.ids.find(kept[d].id()); live != words.ids.end()) words.ids.erase(live);
  }
}

/// What storing the documents anew would carry over: the learned Chinese words, and the spellings of terms if the texts
/// cannot be read again. A learned word that is no term never decided how a live text is cut.
void forget_spellings(const Snapshot& snapshot, StoredCorpus& corpus, const ErasedWords& words) {
  Vocabulary& vocabulary = corpus.vocabulary;
  const auto text = vocabulary.find_modality(kTextModality);
  if (!corpus.description.analyzer.prose || !text) return;
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    if (words.has_erased(vocabulary[id].form)) vocabulary.set_form(id, vocabulary[id].key);
  }
  if (!corpus.description.analyzer.han_words) return;
  const ListColumn<char> learned(snapshot.checked_folder(kCorpusPart) / "han-words");
  std::vector<std::string> used;
  for (std::size_t i = 0; i < learned.size(); ++i) {
    const auto id = vocabulary.find(*text, as_text(learned[i]));
    if (id && vocabulary[*id].df > 0) used.emplace_back(as_text(learned[i]));
  }
  corpus.description.analyzer.han_words = std::make_shared<const HanWords>(std::move(used));
}

/// The documents and their indexes, from one part to another.
std::vector<PartId> parts_with_documents(const Snapshot& snapshot, PartId first, PartId last) {
  const auto kinds =
      std::to_array<const PartKind*>({&kSegmentPart, &kVectorsPart, &kCorpusPart, &kWordIndexPart, &kTopicIndexPart});
  std::vector<PartId> ids;
  for (PartId id = first; id <= last; ++id) {
    if (!snapshot.contents.is_pruned(id) && std::ranges::count(kinds, snapshot.contents.kind(id), &PartKind::name) > 0)
      ids.push_back(id);
  }
  return ids;
}

/// An index that is left out is made again if `undo` comes to its step.
Revision without_erased(Revision revision, const Revision& before, const Revision& after,
                        const std::set<PartId>& rewritten_models) {
  const auto in = [](const Revision& at, const PartKind& kind) {
    const auto found = at.parts.find(std::string(kind.role));
    return found == at.parts.end() ? 0 : found->second;
  };
  const auto set = [&](const PartKind& kind, PartId id) {
    revision.parts.erase(std::string(kind.role));
    if (id != 0) revision.parts.emplace(kind.role, id);
  };
  if (in(revision, kCorpusPart) == in(before, kCorpusPart)) {
    const PartId model = in(revision, kModelPart);
    set(kCorpusPart, in(after, kCorpusPart));
    set(kWordIndexPart, model == 0 ? 0 : in(after, kWordIndexPart));
    set(kTopicIndexPart, model == in(after, kModelPart) ? in(after, kTopicIndexPart) : 0);
  } else if (rewritten_models.contains(in(revision, kModelPart))) {
    set(kTopicIndexPart, 0);
  }
  return revision;
}

std::vector<std::string> users_files(const std::filesystem::path& root) {
  std::vector<std::string> names;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(root)) {
    if (const std::string name = entry.path().filename(); !is_workspace_name(name)) names.push_back(quote(name));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> erasure_notes(const Snapshot& snapshot, const Erasure& erasure,
                                       const std::set<std::string>& blanked) {
  std::vector<std::string> notes;
  for (const std::string& id : erasure.pruned) {
    notes.push_back(fmt::format(
        "no stored document has the id {}, as after a prune, so every word that the others lack was taken out",
        quote(id)));
  }
  if (!blanked.empty()) {
    notes.push_back("words that only those documents had are now … in " +
                    join(std::vector(blanked.begin(), blanked.end())));
  }
  if (snapshot.contents.wiping) {
    notes.emplace_back(
        "the catalogue could not yet be rewritten without its free space. Make room, and run `prune` or any other "
        "change");
  } else if (const std::vector<std::string> names = users_files(snapshot.root); !names.empty()) {
    notes.push_back("the folder also holds files of your own, which were not read: " + join(names));
  }
  return notes;
}

}  // namespace

ErasureReport erase_documents(Change& change, StoredCorpus corpus, const Erasure& erasure, const Context& context) {
  const Snapshot& state = change.state();
  const Snapshot before = state;
  const History history = Timeline(before).history;
  const std::vector<const Part*> parts = before.parts();
  const PartId first = first_part_to_scrub(before, erasure.traces);

  ErasedWords words = shown_words(corpus, erasure.documents);
  remove_documents(corpus, erasure.documents);
  find_words(erasure, corpus.documents, words, context);
  forget_spellings(state, corpus, words);
  store_documents(change, corpus, Merging::kAll, context);
  corpus = StoredCorpus::load(state);
  words.add_kept(corpus.vocabulary);

  // An earlier erasure stored the documents anew, after the models that know them.
  const PartId first_model = before.contents.erased_at > 0 ? 1 : first;
  ModelScrubber models(change, corpus, erasure.traces, erasure.pruned.empty(), first_model, words, context);
  for (const Part* part : parts) {
    context.report("Erasing", ratio(part->id, before.contents.last_part()));
    if (holds_topics(*part)) models.scrub(*part);
  }
  RecordScrubber records(change, words, models.gutted);
  for (const Part* part : parts) records.scrub(*part);
  if (const Part* model = state.find(kModelPart))
    update_topic_index(change, corpus, load_model_as_stored(state, *model), context);

  std::vector<Revision> revisions = before.revisions();
  for (Revision& revision : revisions) {
    Revision scrubbed = without_erased(revision, before.revision, state.revision, models.rewritten);
    scrubbed.summary = words.blanked(revision.summary);
    scrubbed.call.options.reset();  // any of them may be an erased document's id, file or words
    if (exact_json(scrubbed) != exact_json(revision)) change.put(scrubbed);
    revision = std::move(scrubbed);
  }
  std::vector<PartId> unneeded = parts_with_documents(state, first, before.contents.last_part());
  std::ranges::copy(parts_of_no_model(state), std::back_inserter(unneeded));
  for (const Part* map : state.all(kMapPart)) unneeded.push_back(map->id);
  std::ranges::sort(unneeded);
  give_up(change, unneeded, std::move(revisions));
  // Before the commit, so that no kill leaves them after it.
  context.check();
  std::filesystem::remove_all(checkpoint_folder(state.root));
  std::filesystem::remove_all(encoding_folder(state.root));
  std::filesystem::remove_all(workbench_folder(state.root));

  change.commit_erasure([&](const std::string& body) { return records.scrubbed_assessment(body); }, context,
                        count_of(words.ids.size(), "document"));
  std::error_code ignored;
  std::filesystem::remove_all(workbench_folder(state.root), ignored);  // what a server has kept meanwhile
  ErasureReport report{{words.ids.begin(), words.ids.end()}, {}, erasure_notes(state, erasure, records.blanked)};
  if (words.ids.empty())
    report.notes.emplace_back("only earlier versions met the conditions, so the current ones stay");
  const History after = Timeline(state).history;
  for (std::size_t i = 0; i < history.steps.size(); ++i) {
    if (after.steps[i].pruned && !history.steps[i].pruned) report.steps.push_back(after.steps[i].step);
  }
  return report;
}

}  // namespace topicsmith
