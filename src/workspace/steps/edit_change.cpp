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

EditChange::EditChange(const std::filesystem::path& root, bool grow, const Context& context)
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
  Model& model = edited.model;
  const std::size_t appended = corpus.appended_since(info, model.documents);
  const bool grows = grow && appended > 0;
  auto [documents, grown] = WeighedCorpus::resume(corpus, model.dictionary, grows ? appended : 0, context);
  if (grows) {
    report.notes.push_back(fmt::format("{} appended since the model was trained brought {}",
                                       count_of(appended, "document"),
                                       count_of(grown.size() - model.dictionary.size(), "new term")));
    edited.known_documents = corpus.documents.size() - appended;
    model.documents = corpus.documents.size();
    info.arrived = corpus.description.documents_ever();
    widen_model(model, std::move(grown));
  }
  const SparseMatrix pairs = given_cooccurrences(snapshot, corpus, model.dictionary);
  scoring_trainer_.emplace(
      TrainingCorpus{documents, corpus.vocabulary, corpus.description.analyzer, model.dictionary, pairs}, std::nullopt,
      info.settings, context);
  editor_.emplace(std::move(edited), open_ledger(change), *scoring_trainer_, info.settings, context);
}

EditReport EditChange::commit(const std::string& command) {
  editor_->finish(
      [&](const Level& rejected) { return store_topics(change, scoring_trainer_->blank_model(), rejected); });
  store_ledger(change, editor_->ledger);
  if (!editor_->marks_only) {
    LevelInfo& level = info.levels[editor_->level_number()];
    level.perplexities.clear();
    if (const std::optional<TrainedLevel>& trained = editor_->trained) {
      level = {.perplexities = trained->perplexities,
               .converged = trained->converged,
               .unexplained = trained->unexplained,
               .seeds = level.seeds};
    }
    info.edited = true;
    const Collection unweighted(corpus.documents, corpus.vocabulary, editor_->dictionary(), context_,
                                {.cached_bytes = 0});
    model_step(change, corpus, editor_->model(), unweighted, info, context_);
  }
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
  const auto describe_topic = [&](const Draft& topic) {
    EditedTopic edited{topic.id, topic.name, top_words(topic, dictionary), topic.score};
    if (const auto same = std::ranges::find(stored, topic.id, &Topic::id); same != stored.end())
      edited.name = same->name;
    if (const Mark* mark = mark_on(ledger, change.state(), topic.id)) edited.mark = MarkSummary::of(*mark);
    if (edited.mark && !edited.mark->name.empty()) edited.name = edited.mark->name;
    if (const Mark* mark = mark_like(ledger, topic.id)) edited.seen = MarkSummary::of(*mark);
    return edited;
  };
  for (const Draft& topic : editor_->topics) {
    if (topic.background) continue;
    const auto old = std::ranges::find(editor_->before, topic.id, &Topic::id);
    if (old == editor_->before.end()) {
      report.found.push_back(describe_topic(topic));
    } else if (old->phi == topic.phi) {
      report.kept.push_back(describe_topic(topic));
    } else {
      report.changed.emplace_back(describe_topic(topic)).distance =
          kernel_distances({&*old, 1}, {&topic, 1}, dictionary)[0][0];
    }
  }
  for (const Draft& old : editor_->before) {
    if (std::ranges::count(editor_->topics, old.id, &Topic::id) == 0) report.lost.push_back(describe_topic(old));
  }
}

}  // namespace topicsmith
