#include "topicsmith/workspace/editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

Editor::Editor(const std::filesystem::path& root, bool grow, const Context& context)
    : context_(context),
      change_(root, false),
      corpus_(StoredCorpus::load(change_.state())),
      model_(load_model(change_.state())) {
  if (corpus_.documents.size() == 0) throw Error("there are no documents to fit the topics to. Import some");
  context.report("Reading", std::nullopt);
  info = model_info(snapshot());
  ledger = load_ledger(snapshot());
  has_grown_ = grow && model_.documents < corpus_.documents.size();
  if (has_grown_) {
    known_documents_ = std::exchange(model_.documents, corpus_.documents.size());
    Dictionary grown = model_.dictionary.grown(corpus_.documents, corpus_.vocabulary, corpus_.usable_tokens());
    const TopicTranslator translate(model_.dictionary, grown);
    for (Level& level : model_.levels) {
      Drafts drafts = drafts_of(level);
      for (Draft& draft : drafts) draft = translate(draft).value();
      level = level_of(drafts, grown.size(), level);
    }
    report.notes.push_back(fmt::format("{} appended since the model was trained brought {}",
                                       count_of(model_.documents - known_documents_, "document"),
                                       count_of(grown.size() - model_.dictionary.size(), "new term")));
    model_.dictionary = std::move(grown);
  }
  const SparseMatrix pairs = given_cooccurrences(snapshot(), corpus_, model_.dictionary);
  scoring_trainer_.emplace(
      TrainingCorpus{corpus_.documents, corpus_.vocabulary, corpus_.description.analyzer, model_.dictionary, pairs},
      std::nullopt, info.settings, context);
}

LevelTrainer Editor::level_trainer_of(std::size_t level) {
  return {*scoring_trainer_, info.settings, level, level == 0 ? nullptr : &model_.levels[level - 1], context_};
}

Drafts Editor::marked_drafts(std::size_t level) {
  Drafts drafts = drafts_of(model_.levels[level]);
  for (Draft& draft : drafts) {
    const Mark* mark = mark_on(ledger, snapshot(), draft.id);
    if (mark != nullptr && mark->verdict != Verdict::kNone) {
      draft.verdict = mark->verdict;
      draft.by_person = mark->by_person;
    } else if (!draft.dead && std::ranges::count(info.levels[level].seeds, draft.id, &SeedSupport::topic) > 0) {
      draft.verdict = Verdict::kGood;  // the user asked for it by its words
      draft.by_person = true;
    }
  }
  return drafts;
}

void Editor::open_level(std::optional<int> level) {
  level_ = level_index(model_, level);
  for (std::size_t above = 0; above < level_ && has_grown_; ++above) take_in_new_words(above);
  before = topics = marked_drafts(level_);
  report.level = static_cast<int>(level_ + 1);
}

std::size_t Editor::open_topic(const std::string& id) {
  const TopicPlace place = find_topic(model_, id);
  if (before.empty()) open_level(static_cast<int>(place.level + 1));
  if (place.level != level_)
    throw UsageError(fmt::format("{} is of level {}, and the others of level {}", id, place.level + 1, level_ + 1));
  if (!before[place.topic].is_live_subject()) throw UsageError(id + " is not a live subject topic");
  return place.topic;
}

// The other levels go on from where they were, or no search could reach the new words through them.
void Editor::take_in_new_words(std::size_t level) {
  Drafts drafts = marked_drafts(level);
  for (Draft& draft : drafts) draft.frozen = draft.verdict == Verdict::kGood;
  const LevelTrainer level_trainer = level_trainer_of(level);
  LevelPlan plan = level_trainer.plan(drafts, 0);
  plan.passes = 10;
  const TrainedLevel trained = level_trainer.train(plan, drafts, fmt::format("Updating level {}", level + 1));
  for (Draft& draft : drafts) {
    apply_bans(draft, dictionary());
    if (Mark* mark = mark_on(ledger, snapshot(), draft.id)) mark->part = 0;
  }
  model_.levels[level] = level_of(drafts, dictionary().size(), trained.level);
}

void Editor::give_ids() {
  for (const Level& level : model_.levels) {
    for (const Topic& topic : level.topics) {
      if (topic.id.starts_with('t'))
        ledger.last_topic = std::max(ledger.last_topic, parse_count(topic.id.substr(1)).value_or(0));
    }
  }
  for (Draft& draft : topics) {
    if (draft.id.empty()) draft.id = fmt::format("t{}", ++ledger.last_topic);
  }
}

void Editor::update_marks(PartId part) {
  for (std::size_t t = 0; t < topics.size(); ++t) {
    const Draft& topic = topics[t];
    Mark* mark = mark_on(ledger, snapshot(), topic.id);
    for (Mark& older : ledger.marks) {
      if (restored.contains(older.id) && restored.at(older.id) == t) mark = &older;
    }
    if (mark == nullptr && topic.verdict == Verdict::kNone) continue;
    if (mark == nullptr) mark = &ledger.add({.by_person = topic.by_person});
    if (mark->verdict != topic.verdict) mark->by_person = topic.by_person;
    mark->verdict = topic.verdict;
    mark->part = part;
    mark->topic = topic.id;
    mark->height = height();
  }
  ledger.drop_blank_marks();
}

void Editor::store_rejected() {
  // Those that the model has had are stored already.
  std::erase_if(rejected, [&](const Draft& draft) {
    const auto same = std::ranges::find(before, draft.phi, &Draft::phi);
    if (same == before.end()) return false;
    Mark* mark = mark_on(ledger, snapshot(), same->id);
    if (mark == nullptr)
      mark = &ledger.add({.part = snapshot().require(kModelPart).id, .topic = same->id, .height = height()});
    if (mark->verdict != Verdict::kBad) mark->by_person = false;
    mark->verdict = Verdict::kBad;
    return true;
  });
  if (rejected.empty()) return;
  for (std::size_t i = 0; i < rejected.size(); ++i) rejected[i].id = fmt::format("r{}", i + 1);
  Level named = level_of(rejected, dictionary().size());
  TopicNamer(dictionary()).name_topics(named);
  const PartId part = store_topics(change_, scoring_trainer_->blank_model(), drafts_of(named));
  for (const Draft& draft : rejected)
    ledger.add({.verdict = Verdict::kBad, .by_person = false, .part = part, .topic = draft.id, .height = height()});
}

EditReport Editor::finish(const std::string& command, std::optional<TrainedLevel> trained) {
  store_rejected();
  give_ids();
  for (Draft& topic : topics) apply_bans(topic, dictionary());
  Level& level = model_.levels[level_];
  level = level_of(topics, dictionary().size(), trained ? trained->level : level);
  if (trained) {
    const std::vector<SeedSupport> seeds = std::move(info.levels[level_].seeds);
    info.levels[level_] = describe_training({&*trained, 1}).front();
    info.levels[level_].seeds = seeds;
  } else {
    count_masses(scoring_trainer_->collection(), model_, level, context_);
    info.levels[level_].perplexities.clear();
  }
  if (!trained && level_ > 0) link_levels(model_.levels[level_ - 1], level, dictionary(), context_);
  for (std::size_t below = level_ + 1; below < model_.levels.size() && has_grown_; ++below) take_in_new_words(below);
  if (!has_grown_ && height() > 0) link_levels(level, model_.levels[level_ + 1], dictionary(), context_);

  TopicNamer namer(dictionary());
  for (Level& each : model_.levels) {
    for (Topic& topic : each.topics) {
      // A person's name stays in its mark alone, or clearing it there would not take it off.
      const auto names_it = [&](const Mark& mark) { return mark.topic == topic.id && mark.name == topic.name; };
      if (std::ranges::any_of(ledger.marks, names_it)) topic.name.clear();
      namer.reserve(topic.name);
    }
  }
  for (Level& each : model_.levels) namer.name_topics(each);
  for (std::size_t t = 0; t < topics.size(); ++t) topics[t].name = level.topics[t].name;
  update_marks(0);
  store_ledger(change_, ledger);
  info.edited = true;
  model_step(change_, corpus_, model_, scoring_trainer_->collection(), info, context_);
  return commit(command);
}

EditReport Editor::finish_unchanged(const std::string& command) {
  store_rejected();
  update_marks(snapshot().require(kModelPart).id);
  store_ledger(change_, ledger);
  return commit(command);
}

EditReport Editor::commit(const std::string& command) {
  ledger = load_ledger(snapshot());
  const auto describe_topic = [&](const Draft& topic) {
    EditedTopic edited{topic.id, topic.name, top_words(topic, dictionary()), topic.score};
    if (const Mark* mark = mark_on(ledger, snapshot(), topic.id)) edited.mark = MarkSummary::of(*mark);
    if (edited.mark && !edited.mark->name.empty()) edited.name = edited.mark->name;
    if (const Mark* mark = mark_like(ledger, topic.id)) edited.seen = MarkSummary::of(*mark);
    return edited;
  };
  for (const Draft& topic : topics) {
    if (topic.background) continue;
    const auto old = std::ranges::find(before, topic.id, &Topic::id);
    if (old == before.end()) {
      report.found.push_back(describe_topic(topic));
    } else if (old->phi == topic.phi) {
      report.kept.push_back(describe_topic(topic));
    } else {
      report.changed.emplace_back(describe_topic(topic)).distance =
          kernel_distances({&*old, 1}, {&topic, 1}, dictionary().rows(0).size())[0][0];
    }
  }
  for (const Draft& old : before) {
    if (std::ranges::count(topics, old.id, &Topic::id) == 0) report.lost.push_back(describe_topic(old));
  }
  report.version = model_info(snapshot()).version;
  change_.commit(command, context_,
                 fmt::format("{} kept, {} changed, {} found, {} lost", report.kept.size(), report.changed.size(),
                             report.found.size(), report.lost.size()));
  return std::move(report);
}

}  // namespace topicsmith
