#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/choices.h"

namespace topicsmith {

enum class Verdict : std::uint8_t { kNone, kGood, kBad, kNeutral };

constexpr Choices choices_of(Verdict /*any*/) { return {"mark", "none good bad neutral"}; }

/// What is thought of a topic. It outlasts the model that the topic was in.
struct Mark {
  std::string id;  // m1, m2, …
  Verdict verdict = Verdict::kNone;
  bool by_person = true;  // otherwise by a score
  std::string name;       // the user's own
  std::string note;
  std::int64_t part = 0;   // the stored model that holds the topic; 0 for the one that is about to be stored
  std::string topic;       // its id there
  std::size_t height = 0;  // of its level, above the finest
  std::vector<std::string> lookalikes;  // topics of the current model, if that lacks the topic itself
  bool held_by_name = false;            // its name, if it has one, is reason to keep the topic
  std::vector<std::string> sunk;        // of a person's bad topic, the keys of the words that it takes with it

  /// A person who names a topic wants it, unless they say otherwise.
  [[nodiscard]] bool is_only_named() const {
    return held_by_name && !name.empty() && (verdict == Verdict::kNone || !by_person);
  }
  /// The verdict that an edit goes by.
  [[nodiscard]] Verdict standing() const { return is_only_named() ? Verdict::kGood : verdict; }
  /// Leaves the name and the note, which then ask for nothing.
  void withdraw() {
    verdict = Verdict::kNone;
    held_by_name = false;
    sunk.clear();
  }
  [[nodiscard]] bool looks_like(std::string_view other) const { return std::ranges::count(lookalikes, other) > 0; }
};

/// A score from `good` up makes a topic good, and one up to `bad` makes it bad.
struct Thresholds {
  double good = 0;
  double bad = 0;
};

/// The scores of the topics of several base models.
struct ScorePool {
  std::string key;  // stands for the documents, the settings and the measure
  std::vector<double> scores;
};

/// All that curation keeps from one command to the next.
struct Ledger {
  std::vector<Mark> marks;
  std::uint64_t last_mark = 0;
  std::uint64_t last_topic = 0;  // so that a new topic never gets the id of one that is gone
  std::uint64_t rounds = 0;      // so that each has another start
  std::vector<ScorePool> pools;

  void drop_blank_marks() {
    std::erase_if(marks, [](const Mark& mark) {
      return mark.verdict == Verdict::kNone && mark.name.empty() && mark.note.empty();
    });
  }

  /// The mark on that very topic of a stored model; null if there is none.
  Mark* on(std::int64_t part, std::string_view topic);

  Mark& add(Mark mark) {
    mark.id = "m" + std::to_string(++last_mark);
    return marks.emplace_back(std::move(mark));
  }
};

/// The mark on an earlier topic that this one looks like, a person's before a score's.
Mark* mark_like(Ledger& ledger, std::string_view topic);

}  // namespace topicsmith
