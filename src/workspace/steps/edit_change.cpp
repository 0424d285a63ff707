#include "topicsmith/workspace/steps/edit_change.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/steps/correction_steps.h"

namespace topicsmith {

EditChange::EditChange(const std::filesystem::path& root, EditReach reach, const Context& context)
    : change(root, false),
      corpus(StoredCorpus::load(change.state())),
      info(model_info(change.state())),
      context_(context) {
  const Snapshot& snapshot = change.state();
  EditedModel edited{load_model(snapshot), snapshot.require(kModelPart).id};
  if (corpus.documents.size() == 0) throw Error("there are no documents to fit the topics to. Import some");
  context.report("Reading", std::nullopt);
  for (const LevelInfo& level : info.levels) {
    for (const SeedSupport& seeds : level.seeds) edited.seeded.insert(seeds.topic);
  }
  if (can_be_local(reach)) {
    unedited_ = edited.model;
    edited.documents_with = [indexes = open_levels(load_pieces(snapshot, kTopicIndexPart, corpus.documents.size()),
                                                   edited.model)](TopicPlace place) {
      std::vector<std::size_t> documents;
      for (const Posting& posting : indexes[place.level].postings(place.topic)) documents.push_back(posting.document);
      return documents;
    };
  }
  const Corpus documents =
      unedited_ ? corpus.documents : resume_training(edited, reach == EditReach::kLevelAndNewWords);
  const Model& model = edited.model;
  const SparseMatrix pairs = unedited_ ? SparseMatrix() : given_cooccurrences(snapshot, corpus, model.dictionary);
  scoring_trainer_.emplace(
      TrainingCorpus{documents, corpus.vocabulary, corpus.description.analyzer, model.dictionary, pairs}, std::nullopt,
      info.settings, context, unedited_ ? std::optional(BlockLimits{.cached_bytes = 0}) : std::nullopt);
  editor_.emplace(std::move(edited), open_ledger(change), *scoring_trainer_, info.settings, context);
}

// A transaction's tokens share one topic, so their counts cannot be divided one by one.
bool EditChange::can_be_local(EditReach reach) const {
  return (reach == EditReach::kLocal || (reach == EditReach::kFewTopics && is_large(corpus.documents.size()))) &&
         corpus.vocabulary.transaction_types().empty() && can_patch_topic_index(change.state());
}

Corpus EditChange::resume_training(EditedModel& edited, bool grow) {
  Model& model = edited.model;
  const std::size_t appended = grow ? corpus.appended_since(info, model.documents) : 0;
  auto [documents, grown] = WeighedCorpus::resume(corpus, model.dictionary, appended, context_);
  if (appended > 0) {
    report.notes.push_back(fmt::format("{} appended since the model was trained brought {}",
                                       count_of(appended, "document"),
                                       count_of(grown.size() - model.dictionary.size(), "new term")));
    edited.known_documents = corpus.documents.size() - appended;
    model.documents = corpus.documents.size();
    info.arrived = corpus.description.documents_ever();
    widen_model(model, std::move(grown));
  }
  return std::move(documents);
}

LevelEdit EditChange::level_edit() const {
  const Drafts& topics = editor_->topics;
  LevelEdit edit{editor_->level_number()};
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (!topics[t].phi.empty()) edit.changed.push_back(t);
  }
  for (std::size_t t = 0; t < editor_->before.size(); ++t) {
    const Draft& old = editor_->before[t];
    const auto now = std::ranges::find(topics, old.id, &Topic::id);
    edit.places.push_back(now == topics.end() ? -1 : static_cast<std::int32_t>(now - topics.begin()));
    if (old.phi.empty()) continue;
    std::vector<std::size_t> both;
    std::ranges::set_union(edit.documents, editor_->documents_with(t), std::back_inserter(both));
    edit.documents = std::move(both);
  }
  return edit;
}

void EditChange::store_model() {
  LevelInfo& level = info.levels[editor_->level_number()];
  level.perplexities.clear();
  if (const std::optional<TrainedLevel>& trained = editor_->trained) {
    level = {.perplexities = trained->perplexities,
             .converged = trained->converged,
             .unexplained = trained->unexplained,
             .seeds = level.seeds};
  }
  info.edited = true;
  if (unedited_) {
    edit_step(change, corpus, *unedited_, editor_->model(), level_edit(), info, context_);
    return;
  }
  const Collection unweighted(corpus.documents, corpus.vocabulary, editor_->dictionary(), context_,
                              {.cached_bytes = 0});
  model_step(change, corpus, editor_->model(), unweighted, info, context_);
}

EditReport EditChange::commit(const std::string& command) {
  editor_->finish(
      [&](const Level& rejected) { return store_topics(change, scoring_trainer_->blank_model(), rejected); });
  store_ledger(change, editor_->ledger);
  if (!editor_->marks_only) store_model();
  pass_on_corrections(change, corpus.documents, *editor_);
  std::ranges::move(lost_topic_notes(change.state()), std::back_inserter(report.notes));
  report.version = model_info(change.state()).version;
  report.level = static_cast<int>(editor_->level_number() + 1);
  describe_topics();
  change.commit(command, context_,
                fmt::format("{} kept, {} changed, {} found, {} lost", report.kept.size(), report.changed.size(),
                            report.found.size(), report.lost.size()));
  return std::move(report);
}

void EditChange::describe_topics() {
  Ledger ledger = load_ledger(change.state());
  const Dictionary& dictionary = editor_->dictionary();
  // Storing the model settled the new names.
  const std::vector<Level> levels = kModelPart.description(change.state().require(kModelPart)).levels;
  const std::vector<Topic>& stored = levels[editor_->level_number()].topics;
  const auto describe_topic = [&](const Draft& topic, std::vector<std::string> words) {
    EditedTopic edited{topic.id, topic.name, std::move(words), topic.score};
    if (const auto same = std::ranges::find(stored, topic.id, &Topic::id); same != stored.end())
      edited.name = same->name;
    if (const Mark* mark = mark_on(ledger, change.state(), topic.id)) edited.mark = MarkSummary::of(*mark);
    if (edited.mark && !edited.mark->name.empty()) edited.name = edited.mark->name;
    if (const Mark* mark = mark_like(ledger, topic.id)) edited.seen = MarkSummary::of(*mark);
    return edited;
  };
  const auto tops = top_tokens(editor_->level().phi, dictionary.rows(0), kShownWords);
  const KernelFinder kernel_of(dictionary);
  for (std::size_t t = 0; t < subject_count(stored); ++t) {
    const Draft& topic = editor_->topics[t];
    EditedTopic edited = describe_topic(topic, {});
    for (const WeightedToken& word : tops[t]) edited.words.emplace_back(dictionary.tokens()[word.row].form);
    const auto old = std::ranges::find(editor_->before, topic.id, &Topic::id);
    if (old == editor_->before.end()) {
      report.found.push_back(std::move(edited));
    } else if (old->phi == topic.phi) {
      report.kept.push_back(std::move(edited));
    } else {
      report.changed.emplace_back(std::move(edited)).distance =
          jaccard_distances({kernel_of(*old)}, {kernel_of(topic)})[0][0];
    }
  }
  for (const Draft& old : editor_->before) {
    if (std::ranges::count(editor_->topics, old.id, &Topic::id) == 0)
      report.lost.push_back(describe_topic(old, top_words(old, dictionary)));
  }
}

}  // namespace topicsmith
