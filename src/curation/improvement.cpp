#include "topicsmith/curation/improvement.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/curation/teaching.h"

namespace topicsmith {
namespace {

/// Brings an earlier good topic back, in the place of its lookalike or else of the topic that can best be spared.
void restore(Editor& editor, Mark& mark, Draft topic) {
  Drafts& topics = editor.topics;
  const auto is_newer_twin = [&](const Draft& other) {
    return other.verdict == Verdict::kGood && other.by_person && mark.looks_like(other.id);
  };
  if (std::ranges::any_of(topics, is_newer_twin)) {  // as when the same seed words were given again
    mark.withdraw();
    return;
  }
  const auto cost = [&](const Draft& other) {
    const bool is_needed = other.background || other.verdict == Verdict::kGood;
    return std::tuple(is_needed, !mark.looks_like(other.id), other.verdict != Verdict::kBad, other.pinned, other.mass);
  };
  topic.id.clear();
  topic.parents.clear();
  auto place = std::ranges::min_element(topics, {}, cost);
  if (std::get<0>(cost(*place))) place = topics.emplace(std::ranges::find(topics, true, &Topic::background));
  const auto t = static_cast<std::size_t>(place - topics.begin());
  if (mark.looks_like(place->id)) editor.heirs.emplace(place->id, t);
  // Corrections may wait for it under its old id, unless a topic of today has that.
  if (std::ranges::count(editor.before, mark.topic, &Topic::id) == 0) editor.heirs.emplace(mark.topic, t);
  *place = std::move(topic);
  editor.restored[mark.id] = t;
}

/// Applies what is known of the level from earlier models, and gives every bad topic so far.
Drafts recall_marks(Editor& editor, std::span<const std::optional<Draft>> marked) {
  const std::int64_t current = editor.part();
  Drafts bad;
  for (std::size_t i = 0; i < marked.size(); ++i) {
    Mark& mark = editor.ledger.marks[i];
    if (!marked[i] || mark.height != editor.height()) continue;
    // What a score thinks of a topic that is still here is decided anew.
    if (mark.standing() == Verdict::kBad && (mark.by_person || mark.part != current)) bad.push_back(*marked[i]);
    if (mark.standing() == Verdict::kGood && mark.part != current) restore(editor, mark, *marked[i]);
  }
  return bad;
}

/// The mark by which a person called the topic bad, or one just like it; null if there is none.
Mark* condemnation_of(Editor& editor, const Draft& topic) {
  Mark* mark = topic.by_person ? editor.ledger.on(editor.part(), topic.id) : mark_like(editor.ledger, topic.id);
  const bool is_bad = mark != nullptr && mark->by_person && mark->verdict == Verdict::kBad;
  return is_bad && mark->height == editor.height() ? mark : nullptr;
}

/// Adds to its mark the words that each bad topic takes with it, but none that leads a topic which is kept. Gives the
/// regrouper that it used, unless that has words which are now sunk.
std::unique_ptr<Regrouper> sink_bad_topics(Editor& editor, const Level& level, std::vector<std::string>& notes) {
  const Dictionary& dictionary = editor.dictionary();
  std::vector<std::size_t> bad;
  std::set<TokenId> needed;
  for (std::size_t t = 0; t < editor.topics.size(); ++t) {
    const Draft& topic = editor.topics[t];
    if (topic.is_live_subject() && condemnation_of(editor, topic) != nullptr) bad.push_back(t);
    if (topic.verdict != Verdict::kGood) continue;
    std::ranges::copy(top_rows(topic, dictionary, 3), std::inserter(needed, needed.end()));
  }
  if (bad.empty()) return nullptr;
  auto regrouper = std::make_unique<Regrouper>(editor.level_trainer(), subject_count(level.topics));
  const DocumentGroups documents = regrouper->documents_of(level);
  const std::size_t earlier_notes = notes.size();
  for (const std::size_t t : bad) {
    Draft& topic = editor.topics[t];
    std::vector<std::string>& sunk = condemnation_of(editor, topic)->sunk;
    std::vector<std::string> forms;
    for (const TokenId row : words_to_sink(topic, regrouper->cut(documents[t], 0), regrouper->sample(), dictionary)) {
      const Token& word = dictionary.tokens()[row];
      if (needed.contains(row) || std::ranges::count(sunk, word.key) > 0) continue;
      sunk.emplace_back(word.key);
      forms.emplace_back(word.form);
    }
    if (!forms.empty())
      notes.push_back(fmt::format("the words of {} go to the background for as long as it is marked bad: {}", topic.id,
                                  join(forms)));
    for (Draft* version : {&topic, &*std::ranges::find(editor.before, topic.id, &Topic::id)}) {
      version->verdict = Verdict::kBad;
      version->by_person = true;
    }
  }
  if (notes.size() == earlier_notes) return regrouper;
  const std::vector<bool> sunk = sunk_rows(editor.level_trainer().sunk(), dictionary);
  if (std::cmp_greater_equal(std::ranges::find(sunk, false) - sunk.begin(), dictionary.rows(0).end))
    throw UsageError("the bad topics would take every word with them; take the mark off some");
  editor.spread_sink();
  return nullptr;
}

Thresholds choose_thresholds(Editor& editor, const ImproveSettings& settings, const std::string& key) {
  const Cut good = settings.good.value_or(Cut{0.8, true});
  const Cut bad = settings.bad.value_or(Cut{0.2, true});
  const TopicMeasure& judged_by = settings.itar.judged_by;
  std::vector<double> scores;
  if (good.is_percentile || bad.is_percentile) {
    std::vector<ScorePool>& pools = editor.ledger.pools;
    const auto known = judged_by.own ? pools.end() : std::ranges::find(pools, key, &ScorePool::key);
    scores = known == pools.end() ? pool_scores(editor.level_trainer(), editor.level(), judged_by) : known->scores;
    if (known == pools.end() && !judged_by.own) pools.push_back({key, scores});
  }
  const Thresholds thresholds{good.of(scores), bad.of(scores)};
  if (settings.good && settings.bad && thresholds.good < thresholds.bad)
    throw UsageError("‹good› must not be below ‹bad›");
  return thresholds;
}

/// A retrained topic that is still like an old one keeps its id, and with that its bans and what a person said of it.
void recognize_topics(Editor& editor) {
  Drafts& topics = editor.topics;
  Drafts& before = editor.before;
  std::vector<bool> settled;
  std::set<std::string> pinned;
  for (Draft& topic : topics) {
    const auto old = std::ranges::find(before, topic.id, &Topic::id);
    if (topic.pinned) pinned.insert(topic.id);
    if (topic.pinned && old->phi != topic.phi) topic.name.clear();
    settled.push_back(topic.background || topic.pinned || (old != before.end() && old->phi == topic.phi) ||
                      (topic.by_person && topic.verdict == Verdict::kGood));
  }
  Matrix<double> distances = kernel_distances(topics, before, editor.dictionary());
  for (std::size_t old = 0; old < before.size(); ++old) {
    const Verdict verdict = before[old].verdict;
    const bool is_open = verdict != Verdict::kGood && verdict != Verdict::kBad && !pinned.contains(before[old].id) &&
                         std::ranges::count(editor.rejected, before[old].phi, &Draft::phi) == 0 &&
                         std::ranges::count(topics, before[old].phi, &Draft::phi) == 0;
    for (std::size_t t = 0; t < topics.size(); ++t) {
      if (!is_open || settled[t]) distances[t][old] = 1;
    }
  }
  const auto matched = match_within(distances, kStillTheSame);
  for (std::size_t t = 0; t < topics.size(); ++t) {
    Draft& topic = topics[t];
    if (settled[t]) continue;
    const Draft old = matched[t] ? before[*matched[t]] : Draft();

    topic.id = old.id;
    topic.banned = old.banned;
    topic.name.clear();
    if (old.by_person) topic.verdict = old.verdict;
    if (topic.by_person && !old.by_person) topic.verdict = Verdict::kNone;
    topic.by_person = old.by_person;
  }
}

/// A person is told, since nothing else in the report says why.
void note_returns(const Editor& editor, std::vector<std::string>& notes) {
  Drafts bad = editor.before;
  std::erase_if(bad, [](const Draft& topic) { return topic.verdict != Verdict::kBad || !topic.by_person; });
  const Matrix<double> distances = kernel_distances(bad, editor.topics, editor.dictionary());
  std::vector<std::string> ids;
  for (std::size_t i = 0; i < bad.size(); ++i) {
    if (std::ranges::min(distances[i]) < kSameTopic) ids.push_back(bad[i].id);
  }
  if (ids.empty()) return;
  notes.push_back(
      fmt::format("most documents of {} are on one subject that no other topic has, so a topic like it is back. To "
                  "have them scattered instead, `undo` and add ‹restart=0%›",
                  join(ids)));
}

/// `regrouper` is left for the caller, if one was needed.
Improvement retrain(Editor& editor, const ImproveSettings& settings, std::span<const std::optional<Draft>> marked,
                    const std::string& pool_key, std::unique_ptr<Regrouper>& regrouper) {
  std::vector<std::string> notes;
  const Drafts known_bad = recall_marks(editor, marked);
  if (!editor.restored.empty())
    notes.push_back(count_of(editor.restored.size(), "good topic") + " of earlier models came back");
  ItarSettings itar = settings.itar;
  if (subject_count(editor.level().topics) + itar.added > kMaxTopics)
    throw UsageError(fmt::format("a level may have up to {} topics", kMaxTopics));
  itar.rounds_before = editor.ledger.rounds + (settings.seed ? Random(*settings.seed).next() : 0);
  itar.known_documents = editor.known_documents();
  const Level start = level_of(editor.topics, editor.dictionary(), editor.level());
  regrouper = sink_bad_topics(editor, start, notes);
  if (settings.automatic) itar.thresholds = choose_thresholds(editor, settings, pool_key);

  ItarResult result = run_itar(editor.level_trainer(), start, editor.topics, known_bad, itar, regrouper);
  editor.ledger.rounds += result.rounds.size();
  editor.rejected = std::move(result.rejected);
  editor.topics = std::move(result.topics);
  editor.trained = std::move(result.trained);
  if (editor.trained) {
    recognize_topics(editor);
    if (!itar.restart) note_returns(editor, notes);
  } else {
    notes.emplace_back(result.rounds.empty()
                           ? "every topic is good, so there was nothing to retrain. ‹add› looks for more"
                           : "no round raised both the model's NPMI and its TopLen, so it stays as it is. "
                             "Try more ‹rounds›, mark some topics bad, or add ‹guarded=false›");
    editor.marks_only = editor.restored.empty() && editor.known_documents() == 0;
  }
  return {itar.thresholds, std::move(result.rounds), std::move(notes)};
}

}  // namespace

void ImproveSettings::validate() const {
  const auto is_within = [](double value, double most) { return value >= 0 && value <= most; };
  if (itar.rounds < 0 || itar.rounds > 1000) throw UsageError("‹rounds› must be from 0 to 1000");
  const bool shapes_rounds = automatic || seed || itar.added > 0 || itar.restart || itar.random_start ||
                             itar.strength != 1 || itar.kind != ItarSettings().kind;
  if (itar.rounds == 0 && shapes_rounds)
    throw UsageError("‹rounds=0› only learns from corrections, so it takes no option of retraining");
  if (!is_within(itar.strength, 1000)) throw UsageError("‹strength› must be from 0 to 1000");
  if (itar.restart && !is_within(*itar.restart, 1)) throw UsageError("‹restart› must be from 0% to 100%");
  if (itar.kind == ItarKind::kFixOnly && itar.strength != 1)
    throw UsageError("‹method=fix› pushes nothing, so it has no ‹strength›");
  if (!automatic && (good || bad || !itar.guarded))
    throw UsageError("‹good›, ‹bad› and ‹guarded=false› go with ‹auto=true›");
}

Improvement improve_level(Editor& editor, const ImproveSettings& settings, std::span<const std::optional<Draft>> marked,
                          const std::string& pool_key) {
  if (settings.itar.rounds == 0 && editor.lessons.empty())
    throw UsageError("‹rounds=0› only learns from corrections, and none names a topic of this level. See `assign`");
  for (Draft& topic : editor.topics) topic.pinned = std::ranges::count(editor.lessons, topic.id, &Lesson::topic) > 0;
  Improvement improvement;
  std::unique_ptr<Regrouper> regrouper;
  editor.marks_only = settings.itar.rounds == 0;
  if (settings.itar.rounds > 0) improvement = retrain(editor, settings, marked, pool_key, regrouper);
  // Last, since EM would draw the topics back to where they were.
  if (!editor.lessons.empty()) teach(editor, regrouper, improvement.notes);
  return improvement;
}

}  // namespace topicsmith
