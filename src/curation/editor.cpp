#include "topicsmith/curation/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/inherited_links.h"
#include "topicsmith/model/edited_phi.h"
#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/naming.h"

namespace topicsmith {

Editor::Editor(EditedModel edited, Ledger marks, ScoringTrainer& scoring_trainer, const TrainSettings& settings,
               const Context& context)
    : ledger(std::move(marks)),
      edited_(std::move(edited)),
      scoring_trainer_(scoring_trainer),
      settings_(settings),
      context_(context) {}

LevelTrainer Editor::level_trainer_of(std::size_t level) const {
  std::vector<std::string> sunk;
  for (const Mark& mark : ledger.marks) sunk.insert(sunk.end(), mark.sunk.begin(), mark.sunk.end());
  const Level* parents = level == 0 ? nullptr : &model().levels[level - 1];
  std::vector<std::size_t> corrected;
  for (const Lesson& lesson : lessons) corrected.push_back(lesson.document);
  return {scoring_trainer_, settings_, level, parents, context_, std::move(sunk), std::move(corrected)};
}

Drafts Editor::marked_drafts(std::size_t level) {
  const Level& stored = model().levels[level];
  Drafts drafts = is_local() ? Drafts(stored.topics.size()) : drafts_of(stored);
  for (std::size_t t = 0; t < drafts.size() && is_local(); ++t) drafts[t] = {stored.topics[t]};
  for (Draft& draft : drafts) {
    Mark* mark = ledger.on(part(), draft.id);
    if (mark == nullptr) mark = ledger.on(0, draft.id);  // the level has been updated already
    if (mark != nullptr) mark->held_by_name = draft.is_live_subject();
    if (mark != nullptr && mark->standing() != Verdict::kNone) {
      draft.verdict = mark->standing();
      draft.by_person = mark->by_person || mark->is_only_named();
    } else if (!draft.dead && edited_.seeded.contains(draft.id)) {
      draft.verdict = Verdict::kGood;  // the user asked for it by its words
      draft.by_person = true;
    }
  }
  return drafts;
}

void Editor::open_level(std::size_t level) {
  level_ = level;
  for (std::size_t above = 0; above < level_ && edited_.known_documents; ++above) update_level(above);
  before = topics = marked_drafts(level_);
}

std::size_t Editor::open_topic(const std::string& id) {
  const TopicPlace place = find_topic(model(), id);
  if (before.empty()) open_level(place.level);
  if (place.level != level_)
    throw UsageError(fmt::format("{} is of level {}, and the others of level {}", id, place.level + 1, level_ + 1));
  if (!before[place.topic].is_live_subject()) throw UsageError(id + " is not a live subject topic");
  if (is_local()) before[place.topic].phi = topics[place.topic].phi = column_of(level().phi, place.topic);
  return place.topic;
}

void Editor::retire(const std::string& id) {
  const Mark* own = ledger.on(part(), id);
  for (Mark& mark : ledger.marks) {
    const bool is_twin = mark.height == height() && mark.looks_like(id);
    if ((&mark == own || is_twin) && mark.standing() != Verdict::kNeutral && mark.sunk.empty()) mark.withdraw();
  }
}

void Editor::spread_sink() {
  has_sunk_words_ = true;
  for (std::size_t above = 0; above < level_; ++above) update_level(above);
}

// The other levels go on from where they were, or no search could reach new words through them, and sunk words would
// still lead their topics.
void Editor::update_level(std::size_t level) {
  Drafts drafts = marked_drafts(level);
  for (Draft& draft : drafts) draft.frozen = draft.verdict == Verdict::kGood;
  const LevelTrainer level_trainer = level_trainer_of(level);
  LevelPlan plan = level_trainer.plan(drafts, 0);
  plan.passes = 10;
  const TrainedLevel updated = level_trainer.train(plan, drafts, fmt::format("Updating level {}", level + 1));
  for (Draft& draft : drafts) {
    apply_bans(draft, dictionary());
    if (has_sunk_words_ && !draft.frozen) draft.name.clear();
    if (Mark* mark = ledger.on(part(), draft.id)) mark->part = 0;
  }
  edited_.model.levels[level] = level_of(drafts, dictionary(), updated.level);
}

void Editor::give_ids() {
  for (Draft& draft : topics) {
    if (draft.id.empty()) draft.id = fmt::format("t{}", ++ledger.last_topic);
  }
}

void Editor::update_marks() {
  for (std::size_t t = 0; t < topics.size(); ++t) {
    const Draft& topic = topics[t];
    Mark* mark = ledger.on(part(), topic.id);
    for (Mark& older : ledger.marks) {
      if (restored.contains(older.id) && restored.at(older.id) == t) mark = &older;
    }
    if (mark == nullptr && topic.verdict == Verdict::kNone) continue;
    if (mark == nullptr) mark = &ledger.add({.by_person = topic.by_person});
    if (!mark->is_only_named() && mark->verdict != topic.verdict) {
      mark->by_person = topic.by_person;
      mark->verdict = topic.verdict;
    }
    mark->part = marks_only ? part() : 0;
    mark->topic = topic.id;
    mark->height = height();
  }
  ledger.drop_blank_marks();
}

void Editor::mark_rejected(FunctionRef<std::int64_t(const Level&)> store) {
  // Those that the model has had are stored already.
  std::erase_if(rejected, [&](const Draft& draft) {
    const auto same = std::ranges::find(before, draft.phi, &Draft::phi);
    if (same == before.end()) return false;
    Mark* mark = ledger.on(part(), same->id);
    if (mark == nullptr) mark = &ledger.add({.part = part(), .topic = same->id, .height = height()});
    if (mark->verdict != Verdict::kBad) mark->by_person = false;
    mark->verdict = Verdict::kBad;
    return true;
  });
  if (rejected.empty()) return;
  for (std::size_t i = 0; i < rejected.size(); ++i) rejected[i].id = fmt::format("r{}", i + 1);
  Level named = level_of(rejected, dictionary());
  TopicNamer(dictionary()).name_topics(named);
  const std::int64_t stored = store(named);
  for (const Draft& draft : rejected)
    ledger.add({.verdict = Verdict::kBad, .by_person = false, .part = stored, .topic = draft.id, .height = height()});
}

void Editor::make_level() {
  std::vector<Level>& levels = edited_.model.levels;
  for (Draft& topic : topics) apply_bans(topic, dictionary());
  levels[level_] = level_of(topics, dictionary(), trained ? trained->level : level());
  if (!trained || taught) {
    count_masses(scoring_trainer_.collection(), model(), levels[level_], context_);
    if (level_ > 0) link_levels(levels[level_ - 1], levels[level_], dictionary(), context_);
  }
  if (edited_.known_documents || has_sunk_words_) {
    for (std::size_t below = level_ + 1; below < levels.size(); ++below) update_level(below);
  } else if (height() > 0) {
    link_levels(level(), levels[level_ + 1], dictionary(), context_);
  }
}

void Editor::patch_level() {
  std::vector<ColumnChoice> columns;
  for (Draft& topic : topics) {
    if (topic.phi.empty()) {
      columns.emplace_back(static_cast<std::size_t>(std::ranges::find(before, topic.id, &Topic::id) - before.begin()));
    } else {
      apply_bans(topic, dictionary());
      columns.emplace_back(topic.phi);
    }
  }
  edited_.model.levels[level_] = level_with(topics, edited(level().phi, columns, model().dictionary), level());
  inherit_links(edited_.model, level_, before, heirs, context_);
}

void Editor::give_names() {
  TopicNamer namer(dictionary());
  for (Level& each : edited_.model.levels) {
    for (Topic& topic : each.topics) {
      // A person's name stays in its mark alone, or clearing it there would not take it off.
      const auto names_it = [&](const Mark& mark) { return mark.topic == topic.id && mark.name == topic.name; };
      if (std::ranges::any_of(ledger.marks, names_it)) topic.name.clear();
      namer.reserve(topic.name);
    }
  }
  for (Level& each : edited_.model.levels) {
    if (std::ranges::count(each.topics, "", &Topic::name) > 0) namer.name_topics(each);
  }
  for (std::size_t t = 0; t < topics.size(); ++t) topics[t].name = level().topics[t].name;
}

void Editor::finish(FunctionRef<std::int64_t(const Level&)> store) {
  mark_rejected(store);
  if (!marks_only) {
    give_ids();
    is_local() ? patch_level() : make_level();
    give_names();
  }
  update_marks();
}

}  // namespace topicsmith
