#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxNameBytes = 400;
constexpr std::size_t kMaxNoteBytes = 20'000;

Mark& mark_for(Ledger& ledger, const Snapshot& snapshot, const Model& model, const std::string& id, Verdict verdict) {
  const auto by_id = std::ranges::find(ledger.marks, id, &Mark::id);
  const bool is_topic = std::ranges::any_of(
      model.levels, [&](const Level& level) { return std::ranges::count(level.topics, id, &Topic::id) > 0; });
  if (by_id != ledger.marks.end() && !is_topic) return *by_id;
  const TopicPlace place = find_topic(model, id);
  const Topic& topic = model.levels[place.level].topics[place.topic];
  if ((topic.background || topic.dead) && (verdict == Verdict::kGood || verdict == Verdict::kBad)) {
    throw UsageError(id + (topic.dead ? " is dead" : " is a background topic") +
                     ", so it is always trained anew and takes no such mark");
  }
  const std::size_t height = model.levels.size() - 1 - place.level;
  Mark* own = mark_on(ledger, snapshot, id);
  // The newer verdict on a topic replaces the older, or both versions would be kept.
  for (Mark& older : ledger.marks) {
    if (verdict == Verdict::kNone || older.height != height || !older.looks_like(id)) continue;
    if (own == nullptr && (older.verdict == verdict || older.verdict == Verdict::kNone)) own = &older;
    if (own != &older || older.verdict != verdict) older.withdraw();
  }
  Mark& mark = own != nullptr ? *own : ledger.add({.height = height});
  mark.part = snapshot.require(kModelPart).id;
  mark.topic = id;
  mark.lookalikes.clear();
  return mark;
}

}  // namespace

std::string checked_name(std::string_view name) {
  if (name.size() > kMaxNameBytes) throw UsageError("a topic's name may have up to 400 bytes; put the rest in a note");
  return std::string(trim_spaces(printable(name)));
}

MarkList mark(const std::filesystem::path& root, const MarkRequest& request, const Context& context) {
  if (request.topics.empty()) throw UsageError("name a topic to mark");
  if (!request.verdict && !request.name && !request.note)
    throw UsageError("give good, bad or neutral, a ‹name› or a ‹note›");
  if (request.name && request.topics.size() > 1) throw UsageError("a name goes with one topic");
  if (request.note && request.note->size() > kMaxNoteBytes) throw UsageError("a note may have up to 20,000 bytes");
  Change change(root, false);
  const Model model = load_model(change.state());
  Ledger ledger = open_ledger(change);
  std::vector<std::string> changed;
  for (const std::string& id : request.topics) {
    Mark& mark = mark_for(ledger, change.state(), model, id, request.verdict.value_or(Verdict::kNone));
    if (request.verdict) {
      mark.verdict = *request.verdict;
      mark.by_person = true;
      if (mark.verdict != Verdict::kBad) mark.sunk.clear();
    }
    if (request.name) mark.name = checked_name(*request.name);
    if (request.note) mark.note = *request.note;
    if (request.name || request.verdict) mark.held_by_name = mark.part == change.state().require(kModelPart).id;
    changed.push_back(mark.id);
  }
  ledger.drop_blank_marks();
  store_ledger(change, ledger);
  std::erase_if(ledger.marks, [&](const Mark& mark) { return std::ranges::count(changed, mark.id) == 0; });
  MarkList list = describe_marks(change.state(), ledger);
  std::string summary = join(request.topics, " ");
  if (request.verdict) summary += " " + std::string(name_of(*request.verdict));
  if (request.name) summary += " named " + quote(checked_name(*request.name));
  change.commit("mark", context, summary);
  return list;
}

struct MarkOperation {
  MarkRequest request;

  void declare(OptionTable& add) {
    add("topics", request.topics, "Ids of topics or of marks", {.flag = "TOPIC"});
    add("verdict", request.verdict, "The verdict, which none takes off", {.flag = "VERDICT"});
    add("name", request.name, "Your own name for the topic");
    add("note", request.note, "A note to keep with it");
  }

  [[nodiscard]] MarkList run(const Call& call) const { return mark(call.root, request, call.context); }
};

Operation mark_operation() {
  return operation<MarkOperation>("Mark topics good or bad, and name them",
                                  "topicsmith mark news t7 good --name Space\n"
                                  "topicsmith mark news t2 t9 bad --note 'mail signatures'");
}

}  // namespace topicsmith
