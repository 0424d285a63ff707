#pragma once

#include <string>

namespace topicsmith {

struct Topic {
  std::string id;  // t1, t2, …; bg1, bg2, … for background topics
  std::string name;
  bool background = false;
  bool dead = false;  // it has no tokens left
  double mass = 0;    // n_t: the weighted tokens that it explains
};

}  // namespace topicsmith
