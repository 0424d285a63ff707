#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace topicsmith {

struct Parent {
  std::string id;
  double weight = 0;  // p(a|t)
};

struct Topic {
  std::string id;  // t1, t2, …; bg1, bg2, … for background topics
  std::string name;
  bool background = false;
  bool dead = false;                // it has no tokens left
  double mass = 0;                  // n_t: the weighted tokens that it explains
  std::vector<Parent> parents;      // in the level above, strongest first
  std::vector<std::string> banned;  // keys of the words that the user took out of it
  bool provisional_name = false;    // it was chosen from Φ alone, and waits for the topic's documents

  [[nodiscard]] bool is_live_subject() const { return !background && !dead; }
};

inline std::size_t subject_count(std::span<const Topic> topics) {
  return static_cast<std::size_t>(std::ranges::count(topics, false, &Topic::background));
}

}  // namespace topicsmith
